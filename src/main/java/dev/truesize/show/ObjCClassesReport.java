package dev.truesize.show;

import static java.util.stream.Collectors.joining;

import dev.truesize.layout.Prediction;
import dev.truesize.layout.objc.ObjCClassGraph;
import dev.truesize.layout.objc.ObjCClassLayout;
import dev.truesize.model.Field;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.model.objc.ObjCClassContents;
import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.report.Json;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import dev.truesize.report.Words;
import dev.truesize.report.sheet.CaveatWords;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Each class's instance, class and metaclass: their links, what they hold, and what the runtime's calls return. */
public record ObjCClassesReport(List<Prediction> predictions) {
    private static final String INDENT = "  ";

    public ObjCClassesReport {
        predictions = List.copyOf(predictions);
    }

    /** One of a class's three objects, with its contents by heading. */
    private record Part(
            ObjCClassGraph.Node node,
            ObjCClassGraph.Node isa,
            ObjCClassGraph.@Nullable Node superclass,
            Map<String, List<String>> holds) {}

    /** A class, and the stored properties of all Swift classes, which the runtime's own lists may lack. */
    private record Shown(ObjCClassLayout layout, Map<String, List<String>> swiftProperties) {
        List<String> ivarNames(List<ObjCClassLayout> owners) {
            return owners.stream()
                    .flatMap(owner -> swiftProperties.getOrDefault(owner.name(), ivarsOf(owner)).stream())
                    .toList();
        }

        private static List<String> ivarsOf(ObjCClassLayout owner) {
            return owner.ivars().stream()
                    .map(placed -> placed.ivar().field())
                    .filter(field -> !field.isFiller())
                    .map(Field::label)
                    .toList();
        }
    }

    private record Call(String expression, ObjCClassGraph.Node result) {
        boolean givesMetaclass() {
            return result.role() == ObjCClassGraph.Role.METACLASS;
        }
    }

    public void printText(PrintWriter out, Style style) {
        Map<String, List<String>> targetsByText = new LinkedHashMap<>();
        for (Prediction prediction : predictions) {
            StringWriter text = new StringWriter();
            shownIn(prediction).forEach(shown -> printClass(shown, new PrintWriter(text), style));
            targetsByText
                    .computeIfAbsent(text.toString(), _ -> new ArrayList<>())
                    .add(prediction.target().name());
        }
        targetsByText.forEach((text, targets) -> {
            out.println("on " + String.join(", ", targets));
            out.print(text.isEmpty() ? "No class is defined here. --all adds those of included headers.\n" : text);
        });
    }

    public void printJson(PrintWriter out) {
        Json.document(
                out,
                json -> json.objects(
                        "targets",
                        predictions,
                        prediction -> json.put("target", prediction.target().name())
                                .objects("classes", shownIn(prediction), shown -> putClass(json, shown))));
    }

    /** Solid edges are superclass links, and dashed ones isa. */
    public void printDot(PrintWriter out) {
        out.println(
                "digraph classes {\n  rankdir=BT;\n  node [shape=box, fontname=Helvetica];\n  edge [fontname=Helvetica, fontsize=10];");
        Set<String> drawn = new HashSet<>();
        for (Shown shown : predictions.stream()
                .flatMap(prediction -> shownIn(prediction).stream())
                .filter(one -> drawn.add(one.layout().name()))
                .toList()) {
            List<Part> parts = parts(shown);
            out.println("  { rank=same; "
                    + parts.stream().map(part -> quoted(part.node())).collect(joining("; ")) + "; }");
            for (Part part : parts) {
                out.println("  %s -> %s [style=dashed, label=isa];".formatted(quoted(part.node()), quoted(part.isa())));
                if (part.superclass() != null) {
                    out.println(
                            "  %s -> %s [label=superclass];".formatted(quoted(part.node()), quoted(part.superclass())));
                }
            }
        }
        out.println("}");
    }

    private static String quoted(ObjCClassGraph.Node node) {
        return '"' + node.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private static void printClass(Shown shown, PrintWriter out, Style style) {
        ObjCClassLayout layout = shown.layout();
        ObjCClass declared = layout.declaration();
        out.println("\n"
                + style.bold(declared.name() + (declared.superclass() == null ? "" : " : " + declared.superclass()))
                + "  "
                + style.dim(CaveatWords.assumedSuperclass(declared)
                        .orElse(declared.location().toString())));
        Table links = new Table("<<<");
        links.row(style::dim, "object", "isa", "superclass");
        for (Part part : parts(shown)) {
            links.row(
                    part.node().toString(),
                    part.isa().toString(),
                    part.node().role() == ObjCClassGraph.Role.INSTANCE
                            ? ""
                            : Objects.toString(part.superclass(), "nil"));
            part.holds().forEach((heading, names) -> {
                if (declared.listed() && !names.isEmpty()) {
                    Table.wrap(heading + ": " + String.join(", ", names), 6)
                            .forEach(line -> links.span(style::dim, INDENT + INDENT + line));
                }
            });
        }
        links.print(out, INDENT);
        if (declared.listed()) {
            Table calls = new Table("<<<");
            calls.row(style::dim, "call", "returns", "class_isMetaClass");
            calls(layout)
                    .forEach(call -> calls.row(
                            call.expression(), call.result().toString(), call.givesMetaclass() ? "YES" : "NO"));
            out.println();
            calls.print(out, INDENT);
        }
    }

    private static void putClass(Json json, Shown shown) {
        ObjCClassLayout layout = shown.layout();
        json.put("name", layout.name())
                .put("superclass", layout.declaration().superclass())
                .put(
                        "superclassAssumed",
                        CaveatWords.assumedSuperclass(layout.declaration()).isPresent())
                .put("listed", layout.declaration().listed());
        for (Part part : parts(shown)) {
            json.object(part.node().role().name().toLowerCase(Locale.ROOT), () -> {
                json.put("isa", part.isa().toString())
                        .put(
                                "superclass",
                                part.superclass() == null
                                        ? null
                                        : part.superclass().toString());
                part.holds().forEach((heading, names) -> json.strings(Words.camelCase(heading), names));
            });
        }
        json.objects(
                "calls",
                calls(layout),
                call -> json.put("call", call.expression())
                        .put("returns", call.result().toString())
                        .put("isMetaClass", call.givesMetaclass()));
    }

    private static List<Part> parts(Shown shown) {
        ObjCClassLayout layout = shown.layout();
        ObjCClassGraph graph = ObjCClassGraph.of(layout);
        ObjCClassContents contents = layout.declaration().contents();
        Map<String, List<String>> ofClass = new LinkedHashMap<>();
        ofClass.put("ivars", shown.ivarNames(List.of(layout)));
        ofClass.put("properties", propertyNames(contents, false));
        ofClass.put("protocols", contents.protocols());
        ofClass.put("instance methods", contents.instanceMethods());
        Map<String, List<String>> ofMetaclass = new LinkedHashMap<>();
        ofMetaclass.put("class properties", propertyNames(contents, true));
        ofMetaclass.put("class methods", contents.classMethods());
        return List.of(
                new Part(
                        graph.instance(),
                        graph.classObject(),
                        null,
                        Map.of("values", shown.ivarNames(layout.lineage()))),
                new Part(graph.classObject(), graph.metaclass(), graph.classSuperclass(), ofClass),
                new Part(graph.metaclass(), graph.metaclassIsa(), graph.metaclassSuperclass(), ofMetaclass));
    }

    private static List<Shown> shownIn(Prediction prediction) {
        Map<String, List<String>> ofSwift = new HashMap<>();
        for (SwiftDeclaration type : prediction.declarations().swiftTypes()) {
            if (type.runtimeName() != null) {
                ofSwift.put(
                        type.runtimeName(),
                        type.members().stream()
                                .map(SwiftDeclaration.Member::name)
                                .toList());
            }
        }
        return prediction.classes().all().stream()
                .map(layout -> new Shown(layout, ofSwift))
                .toList();
    }

    private static List<String> propertyNames(ObjCClassContents contents, boolean ofClass) {
        return contents.properties().stream()
                .filter(property -> property.ofClass() == ofClass)
                .map(ObjCClassContents.Property::name)
                .toList();
    }

    private static List<Call> calls(ObjCClassLayout layout) {
        ObjCClassGraph graph = ObjCClassGraph.of(layout);
        return List.of(
                new Call("object_getClass(instance)", graph.classObject()),
                new Call("object_getClass(class)", graph.metaclass()),
                new Call("object_getClass(metaclass)", graph.metaclassIsa()),
                new Call("objc_getClass(\"" + layout.name() + "\")", graph.classObject()),
                new Call("[instance class]", graph.classObject()),
                new Call("[" + layout.name() + " class]", graph.classObject()));
    }
}

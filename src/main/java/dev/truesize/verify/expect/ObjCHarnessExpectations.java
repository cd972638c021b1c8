package dev.truesize.verify.expect;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.evidence.Figure;
import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Heap;
import dev.truesize.evidence.Quantity;
import dev.truesize.layout.Prediction;
import dev.truesize.layout.objc.ObjCClassGraph;
import dev.truesize.layout.objc.ObjCClassLayout;
import dev.truesize.layout.objc.ObjCClassLayouts;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.Scalar;
import dev.truesize.model.identity.Digest;
import dev.truesize.model.objc.Ivar;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.witness.question.ObjCClassQuestion;
import dev.truesize.witness.question.Questions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The classes of all files on one target: what the harness defines, and what its runtime should then report. */
final class ObjCHarnessExpectations {
    private static final String RESTATED = "the harness restates each class's ivars, as truesize read them";

    private final Prediction prediction;
    private final ObjCClassLayouts classes;
    private final Map<String, ObjCClassQuestion> questions = new LinkedHashMap<>();
    private final List<Expectation> expectations = new ArrayList<>();
    private final LeftOut leftOut = new LeftOut();

    ObjCHarnessExpectations(Prediction prediction) {
        this.prediction = prediction;
        this.classes = prediction.classes();
        for (ObjCClassLayout layout : classes.all()) {
            String obstacle = obstacle(layout);
            if (obstacle == null) {
                ObjCClassQuestion question = ask(layout);
                questions.put(layout.name(), question);
                expectations.add(expect(layout, question));
            } else if (layout.declaration().listed()) {
                leftOut.add(layout.name(), obstacle);
            }
        }
    }

    /** Nothing, if only ancestors that nobody asked about could be defined. */
    Questions.Asked<ObjCClassQuestion> questions() {
        boolean wanted = classes.listed().stream().anyMatch(layout -> questions.containsKey(layout.name()));
        return new Questions.Asked<>(wanted ? List.copyOf(questions.values()) : List.of(), leftOut.notes());
    }

    List<Expectation> expectations() {
        return expectations;
    }

    private long extraBytes() {
        return classes.assumptions().extraBytes();
    }

    private @Nullable String obstacle(ObjCClassLayout layout) {
        if (!layout.isSized()) {
            return "the size of " + layout.unsizedAncestor() + " is unknown (--superclass-size)";
        }
        if (classes.request(layout) > Heap.MAX_MEASURED_REQUEST / 16) {
            return "an instance is larger than 4 MiB";
        }
        if (layout.declaration().storage() instanceof ObjCClass.Declared declared && declared.pack() != CType.NATURAL) {
            return "the harness is built without -fpack-struct";
        }
        ObjCClassLayout parent = layout.superclass();
        if (parent != null && !layout.isExternal() && !questions.containsKey(parent.name())) {
            return obstacle(parent);
        }
        boolean hidesIvars = layout.isExternal()
                || layout.ivars().stream().anyMatch(placed -> placed.ivar().origin() != Ivar.Origin.INTERFACE);
        return hidesIvars && !classes.hasAppleRuntime() ? "GNU's runtime has no ivars outside the interface" : null;
    }

    private ObjCClassQuestion ask(ObjCClassLayout layout) {
        List<ObjCClassLayout> lineage = layout.lineage();
        String root = lineage.getFirst().name();
        String digest = Digest.ofClasses(
                "run " + extraBytes()
                        + lineage.stream()
                                .filter(one -> one.isExternal() && one.isSized())
                                .map(ObjCClassLayout::size)
                                .toList(),
                lineage.stream()
                        .filter(one -> !one.isExternal() || one.isSized())
                        .map(ObjCClassLayout::declaration)
                        .toList());
        ObjCClassLayout parent = layout.superclass();
        if (!(layout.declaration().storage() instanceof ObjCClass.Declared declared)) {
            // The harness links no framework, so a class of the stated size stands in.
            Field reserved = Field.of(
                    "reserved",
                    CType.ArrayOf.sized(
                            Scalar.UNSIGNED_CHAR,
                            Math.max(0, layout.size() - lineage.getFirst().size())));
            return new ObjCClassQuestion(
                    layout.name(),
                    digest,
                    new ObjCClassQuestion.Seen(root),
                    List.of(Ivar.of(reserved, Ivar.Origin.INTERFACE)));
        }
        ObjCClassQuestion.Base base = parent == null
                ? (isLibraryRoot(layout) ? new ObjCClassQuestion.Library() : new ObjCClassQuestion.Root())
                : !parent.isExternal() && parent.compiledSize() == layout.compiledBase()
                        ? new ObjCClassQuestion.Seen(parent.name())
                        : new ObjCClassQuestion.PartlySeen(parent.name(), root, layout.compiledBase());
        return new ObjCClassQuestion(layout.name(), digest, base, declared.ivars());
    }

    private boolean isLibraryRoot(ObjCClassLayout root) {
        return classes.hasAppleRuntime()
                && root.name().equals("NSObject")
                && root.size() == prediction.target().pointerSize()
                && root.ivars().getFirst().ivar().field().label().equals("isa");
    }

    private Expectation expect(ObjCClassLayout layout, ObjCClassQuestion question) {
        Figures figures = new Figures();
        if (layout.isExternal()) {
            return new Expectation(question.digest(), Map.of(), figures, Map.of(), Set.of(), List.of(), _ -> {});
        }
        String name = layout.name();
        figures.put(name, Quantity.INSTANCE_SIZE, classes.instanceSize(layout));
        layout.ivars().stream()
                .map(layout::atRunTime)
                .filter(ivar -> ivar.field().name() != null)
                .forEach(ivar ->
                        figures.putMember(name, ivar.field().label(), bits(ivar.byteOffset()), OptionalLong.empty()));
        links(layout)
                .forEach((link, end) -> figures.put(
                        new Figure(
                                name,
                                link + "="
                                        + end.map(node -> node.toString().replace(' ', ':'))
                                                .orElse("nil"),
                                Quantity.HOLDS),
                        1));
        return Expectation.of(
                question.digest(),
                layout,
                figures,
                classes.request(layout),
                List.of(RESTATED),
                measured -> nameActualLinks(figures, measured));
    }

    /** A link is a figure that exists or not, so a wrong one would only show as missing. */
    private static void nameActualLinks(Figures expected, Figures measured) {
        for (Figure wanted : expected.answered()) {
            String link = String.valueOf(wanted.member());
            measured.answered().stream()
                    .map(figure -> String.valueOf(figure.member()))
                    .filter(found -> wanted.quantity() == Quantity.HOLDS
                            && found.startsWith(link.substring(0, link.indexOf('=') + 1)))
                    .findFirst()
                    .ifPresent(found -> measured.remark(wanted, "the runtime has " + found));
        }
    }

    /** GNU's runtime does not give the links of a metaclass that clang compiled, and has no NSObject to answer {@code class}. */
    private Map<String, Optional<ObjCClassGraph.Node>> links(ObjCClassLayout layout) {
        ObjCClassGraph graph = ObjCClassGraph.of(layout);
        Map<String, Optional<ObjCClassGraph.Node>> links = new LinkedHashMap<>();
        links.put("instance.isa", Optional.of(graph.classObject()));
        links.put("class.isa", Optional.of(graph.metaclass()));
        links.put("class.superclass", Optional.ofNullable(graph.classSuperclass()));
        if (classes.hasAppleRuntime()) {
            links.put("metaclass.superclass", Optional.of(graph.metaclassSuperclass()));
            links.put("metaclass.isa", Optional.of(graph.metaclassIsa()));
        }
        if (isLibraryRoot(layout.lineage().getFirst())) {
            links.put("-class", Optional.of(graph.classObject()));
            links.put("+class", Optional.of(graph.classObject()));
        }
        return links;
    }
}

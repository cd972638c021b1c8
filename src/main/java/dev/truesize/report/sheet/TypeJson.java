package dev.truesize.report.sheet;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.layout.LaidOutObjCClass;
import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Part;
import dev.truesize.layout.Prediction;
import dev.truesize.layout.objc.ObjCClassLayout;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.declared.Unread;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.report.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One target's types as JSON. */
public final class TypeJson {
    private final Json json;
    private final Prediction prediction;
    private final SheetOptions options;

    public TypeJson(Json json, Prediction prediction, SheetOptions options) {
        this.json = json;
        this.prediction = prediction;
        this.options = options;
    }

    /** The members of a target's object; {@code types} writes the elements of its array of types. */
    public void putTarget(Runnable types) {
        json.put("target", prediction.target().name())
                .put(
                        "allocator",
                        prediction.allocator() == null
                                ? null
                                : prediction.allocator().name());
        json.put(
                "compiler",
                prediction.layouts().abi().compiler().family().title().toLowerCase(Locale.ROOT));
        json.array("types", types);
        putSkipped(json, prediction.declarations().unread());
        json.strings("notes", prediction.declarations().notes());
    }

    public static void putSkipped(Json json, List<Unread> skipped) {
        json.objects(
                "skipped",
                skipped,
                one -> json.put("name", one.name())
                        .put("file", one.location().file())
                        .put("line", one.location().line())
                        .put("reason", one.reason()));
    }

    public void put(LaidOutType type) {
        json.put("name", type.name());
        switch (type) {
            case LaidOutRecord record -> putRecord(record);
            case LaidOutObjCClass objc -> putClass(objc);
            case LaidOutSwiftType swift -> putSwiftType(swift);
        }
    }

    private void putSwiftType(LaidOutSwiftType type) {
        SwiftJson swift = new SwiftJson(json, type, options);
        swift.putFigures();
        putOrigin(type);
        swift.putMembers();
        if (options.explain()) {
            putExplanation(SwiftExplanations.ofSizes(type), type);
        }
    }

    private void putRecord(LaidOutRecord type) {
        NamedRecord record = type.declaration();
        RecordLayout layout = type.layout();
        json.put(
                        "kind",
                        record.role() == NamedRecord.Role.VALUE
                                ? "value"
                                : type.record().kind().keyword())
                .put("size", type.size())
                .put("align", type.align())
                .put("mallocSize", type.block())
                .put("paddingBits", type.layouts().paddingBits(record.type()))
                .put("paddingExact", !Sheet.mayHaveMorePadding(type));
        putOrigin(type);
        if (record.role() == NamedRecord.Role.DEBUG_INFO) {
            json.put("alignInferred", record.hasInferredAlignment());
        }
        putParts(
                type.walk(options.reach()),
                record.role() == NamedRecord.Role.CLASS || layout.record().cpp() != null);
        if (options.explain()) {
            List<String> sentences = new ArrayList<>(List.of(Explanations.ofAlignment(type)));
            if (layout.usedBitEnd() < bits(layout.size())) {
                sentences.add(Explanations.ofTail(layout));
            }
            putExplanation(sentences, type);
        }
    }

    private void putClass(LaidOutObjCClass type) {
        ObjCClassLayout layout = type.layout();
        ObjCClass declared = type.declaration();
        boolean sized = type.isSized();
        json.put("kind", "class")
                .putKnown("size", sized ? layout.size() : null)
                .put("align", layout.align())
                .putKnown("instanceSize", sized ? type.size() : null)
                .put("mallocSize", type.block())
                .putKnown("request", type.request())
                .put("superclass", declared.superclass())
                .putKnown("slide", sized ? layout.slide() : null)
                .put("unknownSize", layout.unsizedAncestor());
        putOrigin(type);
        ObjCSheets.assumption(layout).ifPresent(sentence -> json.put("assumes", sentence));
        if (declared.storage() == ObjCClass.External.SWIFT) {
            json.put("sizeSetAtRunTime", true);
        }
        json.objects("fields", layout.ivars(), placed -> {
            FieldLayout ivar = layout.atRunTime(placed);
            json.put("name", ivar.field().name())
                    .put("type", ivar.field().typeName())
                    .putKnown("bitOffset", sized ? ivar.bitOffset() : null)
                    .put("bitSize", ivar.bitSize());
            if (!sized) {
                json.put("relativeBitOffset", ivar.bitOffset());
            }
            putMarks(ivar.field());
            json.put("origin", placed.ivar().origin().label()).put("moved", placed.moved());
        });
        json.objects(
                "properties",
                declared.contents().properties(),
                property -> json.put("name", property.name()).put("ivar", property.ivar()));
        if (options.explain() && sized) {
            putExplanation(ObjCExplanations.ofSizes(layout, prediction), type);
        }
    }

    private void putMarks(Field field) {
        if (field.isBitField()) {
            json.put("bitField", true);
        }
        if (field.type().innermost() instanceof CType.Opaque) {
            json.put("compilerSized", true);
        }
    }

    /** Where the type is defined, and how far its figures can be trusted. */
    private void putOrigin(LaidOutType type) {
        json.put("file", type.location().file())
                .put("line", type.location().line())
                .put("basis", type.basis().label());
        CaveatWords.put(type.caveats(), json);
    }

    private void putExplanation(List<String> sentences, LaidOutType type) {
        json.strings(
                "explanation",
                Stream.concat(sentences.stream(), Explanations.ofBlock(type).stream())
                        .toList());
    }

    private void putParts(List<Part> parts, boolean isClass) {
        List<Part.Member> members = only(Part.Member.class, parts);
        if (isClass || members.size() < parts.size()) {
            json.objects("bases", only(Part.Base.class, parts), base -> {
                json.put("name", base.placed().name())
                        .put("virtual", base.placed().virtual());
                putPlace(base);
                if (options.expand()) {
                    putParts(base.parts(options.reach()), true);
                }
            });
            json.objects("hidden", only(Part.Hidden.class, parts), hidden -> {
                json.put("name", hidden.placed().kind().label());
                putPlace(hidden);
            });
        }
        json.objects("fields", members, this::putField);
    }

    private void putPlace(Part part) {
        json.put("bitOffset", part.bitOffset()).put("bitSize", part.bitSize());
        if (options.explain()) {
            json.put("explanation", ClassExplanations.of(part));
        }
    }

    private static <T extends Part> List<T> only(Class<T> kind, List<Part> parts) {
        List<T> found = new ArrayList<>(parts.size());
        for (Part part : parts) {
            if (kind.isInstance(part)) {
                found.add(kind.cast(part));
            }
        }
        return found;
    }

    private void putField(Part.Member part) {
        FieldLayout placed = part.placed();
        Field field = placed.field();
        json.put("name", field.name())
                .put("type", field.typeName())
                .put("bitOffset", placed.bitOffset())
                .put("bitSize", placed.bitSize());
        putMarks(field);
        if (options.explain()) {
            json.put("explanation", Explanations.of(part));
        }
        if (part.inner(options.reach()) != null) {
            putParts(part.parts(options.reach()), false);
        }
    }
}

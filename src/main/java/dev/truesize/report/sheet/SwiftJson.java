package dev.truesize.report.sheet;

import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.record.Basis;
import dev.truesize.layout.swift.SwiftLayout;
import dev.truesize.layout.swift.SwiftLayout.Instance;
import dev.truesize.layout.swift.SwiftShape;
import dev.truesize.model.objc.Ivar;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.model.swift.SwiftType;
import dev.truesize.report.Json;
import java.util.List;
import java.util.Optional;

/** The members of a Swift type's JSON object. A class also has those of an Objective-C class. */
final class SwiftJson {
    private final Json json;
    private final LaidOutSwiftType type;
    private final SheetOptions options;

    SwiftJson(Json json, LaidOutSwiftType type, SheetOptions options) {
        this.json = json;
        this.type = type;
        this.options = options;
    }

    void putFigures() {
        SwiftShape shape = type.layout().shape();
        boolean sized = type.isSized();
        json.put("language", "swift")
                .put("kind", type.kind().keyword())
                .putKnown("size", sized ? type.usedSize() : null)
                .putKnown("stride", sized ? type.stride() : null)
                .putKnown("align", type.layout().isSized() ? shape.align() : null)
                .put("mallocSize", type.block())
                .putKnown("paddingBits", sized ? type.paddingBits() : null)
                .put("generic", type.declaration().has(SwiftDeclaration.Trait.GENERIC))
                .put("confirmed", type.layout().standing() != SwiftLayout.Standing.UNCONFIRMED);
        if (type.isAllocated()) {
            putClass();
        } else {
            json.putKnown("extraInhabitants", sized ? shape.extraInhabitants() : null);
        }
    }

    private void putClass() {
        boolean sized = type.isSized();
        Optional<ObjCClass> atRunTime = type.runtimeClass();
        SwiftType.Nominal superclass = type.declaration().superclass();
        json.putKnown("instanceSize", sized ? type.size() : null)
                .putKnown("request", type.request())
                .put(
                        "superclass",
                        superclass == null
                                ? atRunTime.map(ObjCClass::superclass).orElse(null)
                                : superclass.name().runtimeName())
                .put("runtimeName", type.declaration().runtimeName())
                .putKnown(
                        "slide",
                        type.instance().filter(_ -> sized).map(Instance::slide).orElse(null))
                .put(
                        "unknownSize",
                        type.instance().map(Instance::unsizedAncestor).orElse(null))
                .objects(
                        "properties",
                        atRunTime.map(one -> one.contents().properties()).orElse(List.of()),
                        property -> json.put("name", property.name()).put("ivar", property.ivar()));
        if (type.declaration().has(SwiftDeclaration.Trait.LAID_OUT_AT_RUN_TIME)) {
            json.put("sizeSetAtRunTime", true);
        }
    }

    void putMembers() {
        List<SwiftProperty> own = SwiftProperty.of(type.layout(), type.walk(options.reach()));
        if (!(type.layout().form() instanceof SwiftLayout.Cases cases)) {
            json.objects("fields", own, this::putField);
            return;
        }
        json.strings("fields", List.of())
                .putKnown("tagBytes", type.isSized() && type.basis() == Basis.MODEL ? cases.tagBytes() : null)
                .array("cases", () -> {
                    own.forEach(payload -> json.object(() -> putCase(payload)));
                    cases.emptyCases().forEach(empty -> json.object(() -> putEmptyCase(empty)));
                });
    }

    private void putField(SwiftProperty one) {
        boolean relative = type.hasRelativeOffsets();
        boolean placed = one.property().placed();
        json.put("name", one.property().member().name())
                .put("type", one.part().field().typeName())
                .putKnown("bitOffset", placed && !relative ? one.part().bitOffset() : null);
        if (placed && relative) {
            json.put("relativeBitOffset", one.part().bitOffset());
        }
        if (one.owner().form() instanceof Instance) {
            json.put("origin", Ivar.Origin.UNKNOWN.label()).put("moved", false);
        }
        putSize(one);
    }

    private void putCase(SwiftProperty payload) {
        json.put("name", payload.property().member().name())
                .put("type", payload.part().field().typeName())
                .put("indirect", payload.isIndirect());
        putSize(payload);
    }

    private void putEmptyCase(SwiftDeclaration.Member empty) {
        json.put("name", empty.name())
                .put("type", (String) null)
                .put("indirect", false)
                .put("bitSize", 0);
    }

    private void putSize(SwiftProperty one) {
        json.putKnown("bitSize", one.isSized() ? one.part().bitSize() : null);
        if (one.property().sizing() == SwiftLayout.Sizing.COMPILER) {
            json.put("compilerSized", true);
        }
        if (options.explain()) {
            json.put("explanation", SwiftExplanations.of(one));
        }
        List<SwiftProperty> inside = one.property().placed() ? one.inside(options.reach()) : List.of();
        if (!inside.isEmpty()) {
            json.objects("fields", inside, this::putField);
        }
    }
}

package dev.truesize.report.sheet;

import static dev.truesize.model.Sizes.alignUp;
import static dev.truesize.model.Sizes.bits;
import static dev.truesize.model.Sizes.bytesFor;
import static java.util.stream.Collectors.joining;

import dev.truesize.layout.Part;
import dev.truesize.layout.Prediction;
import dev.truesize.layout.objc.ObjCClassLayout;
import dev.truesize.layout.objc.ObjCClassLayouts;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.model.Ivar;
import dev.truesize.model.ObjCClass;
import dev.truesize.model.RecordType;
import dev.truesize.report.Words;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Builds the sheet of a class: its ivars with those that it inherits, and its three sizes. */
public record ObjCSheets(Prediction prediction, SheetOptions options) {
    private static final int MAX_NAMES = 3;

    public Sheet of(ObjCClassLayout layout) {
        List<String> sentences = new ArrayList<>(caveats(layout));
        List<String> lineage =
                layout.lineage().stream().map(ObjCClassLayout::name).toList();
        Rows rows = new Rows(prediction.layouts(), options);
        if (!layout.isSized()) {
            long end = addIvars(rows, layout, layout, 0);
            return new Sheet(
                    prediction,
                    Sheet.Kind.RELATIVE_CLASS,
                    layout.name(),
                    List.of(),
                    layout.declaration().location(),
                    rows.list(),
                    bytesFor(end),
                    paddingBits(rows, List.of(layout)),
                    null,
                    "sizeof unknown, class_getInstanceSize unknown",
                    sentences,
                    lineage);
        }
        long end = 0;
        for (ObjCClassLayout owner : layout.lineage()) {
            rows.markInherited(0);
            if (owner.isExternal() && owner.isSized()) {
                end = rows.region(end, bits(owner.size()), "(ivars of " + owner.name() + ")");
            }
            end = addIvars(rows, owner, layout, end);
        }
        ObjCClassLayouts classes = prediction.classes();
        long instanceSize = classes.instanceSize(layout);
        long covered = instanceSize + classes.assumptions().extraBytes();
        rows.tail(end, bits(instanceSize), 0, "");
        rows.region(bits(instanceSize), bits(covered), "(extra bytes)");
        if (options.explain()) {
            sentences.addAll(ObjCExplanations.ofSizes(layout, prediction));
        }
        String sizes = "sizeof %s as a struct (%s used), class_getInstanceSize %s"
                .formatted(alignUp(layout.size(), layout.align()), layout.size(), instanceSize);
        return new Sheet(
                prediction,
                Sheet.Kind.CLASS,
                layout.name(),
                List.of(),
                layout.declaration().location(),
                rows.list(),
                covered,
                paddingBits(rows, layout.lineage()),
                classes.request(layout),
                sizes,
                sentences,
                lineage);
    }

    private long paddingBits(Rows rows, List<ObjCClassLayout> owners) {
        long between = rows.list().stream()
                .filter(row -> row.isGap() && row.depth() == 0)
                .mapToLong(Row::bitSize)
                .sum();
        return between
                + owners.stream()
                        .flatMap(owner -> owner.ivars().stream())
                        .mapToLong(placed -> prediction
                                .layouts()
                                .paddingBits(placed.ivar().field().type()))
                        .sum();
    }

    private long addIvars(Rows rows, ObjCClassLayout owner, ObjCClassLayout shown, long start) {
        List<FieldLayout> ivars = owner.ivars().stream().map(owner::atRunTime).toList();
        prediction
                .layouts()
                .requireWalkable(
                        ivars,
                        options.reach(),
                        owner.name(),
                        owner.declaration().location());
        Iterator<Part.Member> parts = Part.Member.inOrder(
                        ivars, start, "", RecordType.Attributes.NONE, prediction.layouts())
                .iterator();
        for (ObjCClassLayout.Placed placed : owner.ivars()) {
            rows.member(
                    parts.next(),
                    0,
                    remark(placed, owner, shown),
                    rule -> ObjCExplanations.ofIvar(placed, owner, rule));
        }
        return ivars.stream().mapToLong(FieldLayout::bitEnd).reduce(start, Math::max);
    }

    private static String remark(ObjCClassLayout.Placed placed, ObjCClassLayout owner, ObjCClassLayout shown) {
        if (!owner.name().equals(shown.name())) {
            return "from " + owner.name();
        }
        Ivar.Origin origin = placed.ivar().origin();
        return Stream.of(
                        origin == Ivar.Origin.INTERFACE || origin == Ivar.Origin.UNKNOWN ? "" : origin.label(),
                        placed.moved() ? "moved" : "",
                        owner.slide() > 0 ? "shifted " + owner.slide() + " at run time" : "")
                .filter(word -> !word.isEmpty())
                .collect(joining(", "));
    }

    /** A declaration that comes with no implementation is taken as the whole class, and is exact on that condition. */
    static Optional<String> assumption(ObjCClassLayout layout) {
        List<String> names = layout.lineage().stream()
                .map(ObjCClassLayout::declaration)
                .filter(one -> one.knowledge() == ObjCClass.Seen.INTERFACE
                        && one.caveats().isExact())
                .map(ObjCClass::name)
                .toList();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of("With no @implementation of " + Words.some(names.reversed(), MAX_NAMES)
                        + ", this assumes the default synthesis and no other ivars.");
    }

    /** What the table alone would leave the reader wondering about. */
    private static List<String> caveats(ObjCClassLayout layout) {
        List<String> caveats = new ArrayList<>(CaveatWords.sentences(layout.caveats()));
        assumption(layout).ifPresent(caveats::add);
        String without = layout.declaration().contents().properties().stream()
                .filter(property -> property.ivar() == null)
                .map(property -> property.name() + " (" + property.whyNoIvar() + ")")
                .collect(joining(", "));
        if (!without.isEmpty() && !layout.isExternal()) {
            caveats.add("No ivar for: " + without + ".");
        }

        if (layout.declaration().storage() == ObjCClass.External.SWIFT) {
            caveats.add("This is a Swift class whose size is set at run time.");
        } else if (!layout.isSized()) {
            caveats.add(
                    "Offsets count from its first own ivar, as the size of %s is known only at run time. Give it with --superclass-size %1$s=N."
                            .formatted(layout.unsizedAncestor()));
        }
        return caveats;
    }
}

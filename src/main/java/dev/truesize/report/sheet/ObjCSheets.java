package dev.truesize.report.sheet;

import static dev.truesize.model.Sizes.alignUp;
import static dev.truesize.model.Sizes.bits;
import static dev.truesize.model.Sizes.bytesFor;
import static java.util.stream.Collectors.joining;

import dev.truesize.layout.LaidOutObjCClass;
import dev.truesize.layout.Part;
import dev.truesize.layout.objc.ObjCClassLayout;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.model.objc.Ivar;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.report.Words;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Builds the sheet of a class: its ivars with those that it inherits, and its three sizes. */
final class ObjCSheets {
    private static final int MAX_NAMES = 3;

    private ObjCSheets() {}

    static Sheet of(LaidOutObjCClass type, SheetOptions options) {
        ObjCClassLayout layout = type.layout();
        List<String> sentences = new ArrayList<>(caveats(layout));
        List<LaidOutObjCClass> owners = type.isSized() ? type.lineage() : List.of(type);
        Rows rows = new Rows(options);
        long end = 0;
        for (LaidOutObjCClass owner : owners) {
            rows.markInherited(0);
            if (owner.layout().isExternal() && owner.isSized()) {
                end = rows.region(end, bits(owner.layout().size()), "(ivars of " + owner.name() + ")");
            }
            owner.requireWalkable(options.reach());
            end = addIvars(rows, owner, layout, end);
        }
        if (!type.isSized()) {
            return new Sheet(
                    type,
                    rows.list(),
                    bytesFor(end),
                    paddingBits(rows, owners),
                    "sizeof unknown, class_getInstanceSize unknown",
                    sentences);
        }
        long covered = type.size() + type.prediction().classes().assumptions().extraBytes();
        rows.tail(end, bits(type.size()), 0, "");
        rows.region(bits(type.size()), bits(covered), "(extra bytes)");
        if (options.explain()) {
            sentences.addAll(ObjCExplanations.ofSizes(layout, type.prediction()));
        }
        String sizes = "sizeof %s as a struct (%s used), class_getInstanceSize %s"
                .formatted(alignUp(layout.size(), layout.align()), layout.size(), type.size());
        return new Sheet(type, rows.list(), covered, paddingBits(rows, owners), sizes, sentences);
    }

    private static long paddingBits(Rows rows, List<LaidOutObjCClass> owners) {
        long between = rows.list().stream()
                .filter(row -> row.isGap() && row.depth() == 0)
                .mapToLong(Row::bitSize)
                .sum();
        return between
                + owners.stream()
                        .mapToLong(LaidOutObjCClass::paddingBitsInsideIvars)
                        .sum();
    }

    /** Adds the ivars of one class of the lineage after bit {@code start}, and returns their end. */
    private static long addIvars(Rows rows, LaidOutObjCClass owner, ObjCClassLayout shown, long start) {
        ObjCClassLayout layout = owner.layout();
        Iterator<Part.Member> parts =
                Part.Member.inOrder(owner.members(), start, owner.layouts()).iterator();
        for (ObjCClassLayout.Placed placed : layout.ivars()) {
            rows.member(
                    parts.next(),
                    0,
                    remark(placed, layout, shown),
                    rule -> ObjCExplanations.ofIvar(placed, layout, rule));
        }
        return owner.members().stream().mapToLong(FieldLayout::bitEnd).reduce(start, Math::max);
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

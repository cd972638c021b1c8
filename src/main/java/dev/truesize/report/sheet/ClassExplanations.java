package dev.truesize.report.sheet;

import dev.truesize.layout.Layouts;
import dev.truesize.layout.Part;
import dev.truesize.layout.record.BaseLayout;
import dev.truesize.layout.record.Placement;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.CppNames;
import dev.truesize.model.Sizes;

/** The rules that C++ adds, each in a plain sentence. */
final class ClassExplanations {
    static final String ADDRESS_TAKEN = "It moves up, as two objects of one class may not have one address.";

    private ClassExplanations() {}

    static String of(Part part) {
        return switch (part) {
            case Part.Member member -> Explanations.of(member);
            case Part.Base base -> of(base.placed(), base.layouts());
            case Part.Hidden hidden ->
                switch (hidden.placed().kind()) {
                    case ENUM_TAG -> "The tag tells the cases apart.";
                    case VTABLE_POINTER ->
                        "Virtual functions or bases need a pointer to a table, and no base has one to share.";
                    case VBTABLE_POINTER -> "Under Microsoft's rules a second table says where the virtual bases are.";
                    case VTORDISP ->
                        "Microsoft's rules add this before a virtual base whose function is overridden by a class with a constructor or destructor.";
                    case VIRTUAL_BASES -> "The debug information does not say where each virtual base lies.";
                    case UNDESCRIBED -> "The debug information does not say what lies here.";
                    case VARIANTS -> "One of the enum's variants lies here. truesize does not look inside them.";
                };
        };
    }

    /** Why the first member after a base does or does not use its tail padding; empty if it has none. */
    static String ofTailPadding(Part.Member member) {
        BaseLayout base = member.afterBase();
        if (base == null || member.placed().placement() == Placement.STORED || member.bitSize() == 0) {
            return "";
        }
        RecordLayout layout = member.layouts().of(base.type());
        String name = CppNames.unqualified(base.name());
        if (!base.type().asClass().virtualBases().isEmpty() || Sizes.bytesFor(layout.usedBitEnd()) == layout.size()) {
            return "";
        }
        if (member.bitOffset() < Sizes.bits(base.offset() + layout.size())) {
            return " %s lies in %s's tail padding, as %2$s is not a POD (plain old data)."
                    .formatted(member.field().label(), name);
        }
        return member.layouts().target().usesMicrosoftLayout()
                ? " Microsoft's rules never reuse a base's tail padding."
                : member.layouts().cpp().isPod(base.type())
                        ? " " + name + " is a POD (plain old data) on this target, so its tail padding is not reused."
                        : "";
    }

    private static String of(BaseLayout base, Layouts layouts) {
        return switch (base.rule()) {
            case PRIMARY -> "The primary base comes first, and the class shares its vtable pointer.";
            case NEXT_ALIGNED ->
                "A base takes the first free byte that suits its alignment, "
                        + layouts.of(base.type()).ofClass().baseAlign() + ", or less under packing.";
            case EMPTY -> "An empty base takes no room.";
            case ADDRESS_TAKEN -> ADDRESS_TAKEN;
            case VIRTUAL -> "A virtual base lies once in the whole object, after all that is not virtual.";
            case INSIDE_OTHER_BASE -> "It holds only a vtable pointer, which it shares with the base that lies here.";
            case AFTER_EMPTY -> "Microsoft's rules put padding between two empty objects that would touch.";
            case STORED -> "This offset is the compiler's own.";
        };
    }
}

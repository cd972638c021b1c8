package dev.truesize.layout.cpp;

import dev.truesize.model.CType;
import dev.truesize.model.CppClass;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import dev.truesize.target.Abi;
import dev.truesize.target.Quirk;
import java.util.ArrayList;
import java.util.List;

/**
 * What the C++ standards call a class, which follows from its declaration and those of its parts.
 *
 * @param empty it has no data, not even a table pointer
 * @param polymorphic it has or inherits a virtual function
 * @param holdsEmpty it is empty, or has an empty class among its parts at some depth
 * @param pod03 it is plain old data (a POD) as C++03 defines that
 * @param asksAlignment it, or a part at some depth, has an attribute for its alignment
 */
record ClassTraits(
        boolean empty,
        boolean polymorphic,
        boolean holdsEmpty,
        boolean pod03,
        boolean trivial,
        boolean standardLayout,
        boolean hasData,
        boolean asksAlignment) {
    private static final ClassTraits OF_C = new ClassTraits(false, false, false, true, true, true, true, false);

    static ClassTraits of(RecordType record, CppLayouts layouts) {
        CppClass cpp = record.cpp();
        if (cpp == null) {
            return OF_C;
        }
        List<ClassTraits> bases =
                cpp.bases().stream().map(base -> layouts.traitsOf(base.type())).toList();
        List<ClassTraits> parts = new ArrayList<>(bases);
        boolean ownData = false;
        boolean hasReference = false;
        for (Field field : record.fields()) {
            hasReference |= field.type().innermost() == CType.Pointer.REFERENCE;
            ownData |= field.bitWidth().orElse(1) > 0 && !layouts.takesNoRoom(field);
            if (field.type().innermost() instanceof RecordType inner) {
                parts.add(layouts.traitsOf(inner));
            }
        }
        boolean polymorphic = !cpp.virtualMethods().isEmpty() || bases.stream().anyMatch(ClassTraits::polymorphic);
        boolean dynamic = polymorphic || !cpp.virtualBases().isEmpty();
        boolean undescribed =
                record.stored() != null && !record.stored().hidden().isEmpty();
        boolean empty = !dynamic && !ownData && !undescribed && bases.stream().allMatch(ClassTraits::empty);
        long withData = bases.stream().filter(ClassTraits::hasData).count()
                + (record.fields().stream().allMatch(Field::isFiller) ? 0 : 1);
        boolean pod03 = !dynamic
                && !hasReference
                && bases.isEmpty()
                && !(layouts.abi().has(Quirk.OVERLAPPING_MEMBER_ENDS_POD)
                        && record.fields().stream().anyMatch(Field::sharesAddress))
                && declaresPod03(cpp, layouts.abi())
                && parts.stream().allMatch(ClassTraits::pod03);
        boolean trivial = !dynamic && declaresTrivial(cpp) && parts.stream().allMatch(ClassTraits::trivial);
        boolean standardLayout = !dynamic
                && !hasReference
                && withData <= 1
                && !cpp.has(CppClass.Feature.MIXED_ACCESS)
                && !startsWithItsBase(record)
                && parts.stream().allMatch(ClassTraits::standardLayout);
        boolean asksAlignment = record.attributes().aligned() != CType.NATURAL
                || record.fields().stream().anyMatch(field -> field.aligned() != CType.NATURAL)
                || parts.stream().anyMatch(ClassTraits::asksAlignment);
        boolean holdsEmpty = empty || parts.stream().anyMatch(ClassTraits::holdsEmpty);
        return new ClassTraits(
                empty, polymorphic, holdsEmpty, pod03, trivial, standardLayout, withData > 0, asksAlignment);
    }

    /** Whether the ABI keeps everything else out of its tail padding (cases/24-tail-reuse-apple.cpp). */
    boolean keepsTailPadding(Abi abi) {
        return abi.target().takesPodFromCpp11() ? trivial && standardLayout : pod03;
    }

    private static boolean declaresPod03(CppClass cpp, Abi abi) {
        return !cpp.has(CppClass.Feature.OWN_SPECIAL_MEMBER)
                && !cpp.has(CppClass.Feature.OWN_CONSTRUCTOR)
                && !cpp.has(CppClass.Feature.MEMBER_INITIALISER)
                && !cpp.has(CppClass.Feature.NON_PUBLIC_DATA)
                && !(abi.has(Quirk.NON_PUBLIC_UNNAMED_BIT_FIELD_ENDS_POD)
                        && cpp.has(CppClass.Feature.NON_PUBLIC_FILLER))
                && !(abi.has(Quirk.ONLY_AGGREGATE_IS_POD)
                        && cpp.has(CppClass.Feature.DEFAULTED_CONSTRUCTOR_ENDS_AGGREGATE))
                && !(abi.target().keepsOldPodRules()
                        && (cpp.has(CppClass.Feature.DEFAULTED_MEMBER)
                                || cpp.has(CppClass.Feature.OWN_MOVE_ASSIGNMENT)));
    }

    private static boolean declaresTrivial(CppClass cpp) {
        return !cpp.has(CppClass.Feature.OWN_SPECIAL_MEMBER)
                && !cpp.has(CppClass.Feature.OWN_MOVE_ASSIGNMENT)
                && !cpp.has(CppClass.Feature.NO_DEFAULT_CONSTRUCTOR)
                && !cpp.has(CppClass.Feature.MEMBER_INITIALISER);
    }

    private static boolean startsWithItsBase(RecordType record) {
        return record.fields().stream()
                .filter(field -> !field.isFiller())
                .limit(1)
                .anyMatch(first -> first.type().innermost() instanceof RecordType type
                        && record.asClass().bases().stream()
                                .anyMatch(base -> base.type().isSameAs(type)));
    }
}

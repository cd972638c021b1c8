package dev.truesize.read.clang;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXMethod;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Constructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Destructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionTemplate;
import static dev.truesize.jextract.libclang.Index_h.clang_CXXConstructor_isCopyConstructor;
import static dev.truesize.jextract.libclang.Index_h.clang_CXXConstructor_isDefaultConstructor;
import static dev.truesize.jextract.libclang.Index_h.clang_CXXConstructor_isMoveConstructor;
import static dev.truesize.jextract.libclang.Index_h.clang_CXXMethod_isCopyAssignmentOperator;
import static dev.truesize.jextract.libclang.Index_h.clang_CXXMethod_isDefaulted;
import static dev.truesize.jextract.libclang.Index_h.clang_CXXMethod_isDeleted;
import static dev.truesize.jextract.libclang.Index_h.clang_CXXMethod_isMoveAssignmentOperator;
import static dev.truesize.jextract.libclang.Index_h.clang_getTemplateCursorKind;

import dev.truesize.model.CppClass;
import java.lang.foreign.MemorySegment;
import java.util.EnumSet;
import java.util.Set;

/** Reads from a class's text what decides whether it is plain old data. */
final class ClassFeatures {
    private ClassFeatures() {}

    /** Debug information is right about access, which it gives in {@code described}. */
    static Set<CppClass.Feature> of(Cursor definition, Set<CppClass.Feature> described) {
        Set<CppClass.Feature> features = EnumSet.of(CppClass.Feature.NON_PUBLIC_DATA, CppClass.Feature.MIXED_ACCESS);
        features.retainAll(described);
        boolean constructors = false;
        boolean defaultConstructor = false;
        for (Cursor member : definition.children()) {
            MemorySegment method = member.value();
            boolean constructs = member.is(CXCursor_Constructor())
                    || (member.is(CXCursor_FunctionTemplate())
                            && clang_getTemplateCursorKind(method) == CXCursor_Constructor());
            if (constructs || member.is(CXCursor_Destructor())) {
                features.add(CppClass.Feature.CONSTRUCTOR_OR_DESTRUCTOR);
            }
            if (constructs) {
                boolean isDefault = clang_CXXConstructor_isDefaultConstructor(method) != 0;
                boolean special = isDefault
                        || clang_CXXConstructor_isCopyConstructor(method) != 0
                        || clang_CXXConstructor_isMoveConstructor(method) != 0;
                features.add(unlessDefaulted(
                        member, special ? CppClass.Feature.OWN_SPECIAL_MEMBER : CppClass.Feature.OWN_CONSTRUCTOR));
                constructors = true;
                defaultConstructor |= isDefault;
            } else if (member.is(CXCursor_Destructor())
                    || (member.is(CXCursor_CXXMethod()) && clang_CXXMethod_isCopyAssignmentOperator(method) != 0)) {
                features.add(unlessDefaulted(member, CppClass.Feature.OWN_SPECIAL_MEMBER));
            } else if (member.is(CXCursor_CXXMethod()) && clang_CXXMethod_isMoveAssignmentOperator(method) != 0) {
                features.add(unlessDefaulted(member, CppClass.Feature.OWN_MOVE_ASSIGNMENT));
            } else if (member.is(CXCursor_FieldDecl()) && hasInitialiser(member.printed())) {
                features.add(CppClass.Feature.MEMBER_INITIALISER);
            } else if (member.is(CXCursor_FieldDecl())
                    && member.name().isEmpty()
                    && !member.access().equals("public")) {
                features.add(CppClass.Feature.NON_PUBLIC_FILLER);
            }
        }
        if (constructors && !defaultConstructor) {
            features.add(CppClass.Feature.NO_DEFAULT_CONSTRUCTOR);
        }
        if (definition.printed().contains("empty_bases")) {
            features.add(CppClass.Feature.EMPTY_BASES);
        }
        return features;
    }

    private static CppClass.Feature unlessDefaulted(Cursor method, CppClass.Feature withBody) {
        return clang_CXXMethod_isDefaulted(method.value()) != 0 || clang_CXXMethod_isDeleted(method.value()) != 0
                ? CppClass.Feature.DEFAULTED_MEMBER
                : withBody;
    }

    private static boolean hasInitialiser(String declaration) {
        return declaration.contains(" = ") || declaration.contains("{");
    }
}

package dev.truesize.read.source.cpp;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXMethod;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Constructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Destructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionTemplate;
import static dev.truesize.read.source.parser.Query.Ahead.ALWAYS;

import dev.truesize.model.CppClass;
import dev.truesize.read.source.attribute.Attribute;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Query;
import dev.truesize.token.Tokens;
import java.util.EnumSet;
import java.util.Set;

/** Reads from a class's text what decides whether it is plain old data. */
final class ClassFeatures {
    private static final Query<Integer> TEMPLATED_KIND = Query.integer("clang_getTemplateCursorKind", ALWAYS);
    private static final Query<Boolean> IS_DEFAULT_CONSTRUCTOR =
            Query.whether("clang_CXXConstructor_isDefaultConstructor", ALWAYS);
    private static final Query<Boolean> IS_COPY_CONSTRUCTOR =
            Query.whether("clang_CXXConstructor_isCopyConstructor", ALWAYS);
    private static final Query<Boolean> IS_MOVE_CONSTRUCTOR =
            Query.whether("clang_CXXConstructor_isMoveConstructor", ALWAYS);
    private static final Query<Boolean> IS_COPY_ASSIGNMENT =
            Query.whether("clang_CXXMethod_isCopyAssignmentOperator", ALWAYS);
    private static final Query<Boolean> IS_MOVE_ASSIGNMENT =
            Query.whether("clang_CXXMethod_isMoveAssignmentOperator", ALWAYS);
    private static final Query<Boolean> IS_DEFAULTED = Query.whether("clang_CXXMethod_isDefaulted", ALWAYS);
    private static final Query<Boolean> IS_DELETED = Query.whether("clang_CXXMethod_isDeleted", ALWAYS);

    private ClassFeatures() {}

    /** Debug information is right about access and calls, which it gives in {@code described}. */
    static Set<CppClass.Feature> of(Cursor definition, Set<CppClass.Feature> described, boolean isCpp20) {
        Set<CppClass.Feature> features = EnumSet.of(
                CppClass.Feature.NON_PUBLIC_DATA,
                CppClass.Feature.MIXED_ACCESS,
                CppClass.Feature.NON_TRIVIAL_FOR_CALLS);
        features.retainAll(described);
        boolean constructors = false;
        boolean defaultConstructor = false;
        for (Cursor member : definition.children()) {
            boolean constructs = member.is(CXCursor_Constructor())
                    || (member.is(CXCursor_FunctionTemplate()) && member.ask(TEMPLATED_KIND) == CXCursor_Constructor());
            if (constructs || member.is(CXCursor_Destructor())) {
                features.add(CppClass.Feature.CONSTRUCTOR_OR_DESTRUCTOR);
            }
            if (constructs) {
                boolean isDefault = member.ask(IS_DEFAULT_CONSTRUCTOR);
                boolean special = isDefault || member.ask(IS_COPY_CONSTRUCTOR) || member.ask(IS_MOVE_CONSTRUCTOR);
                features.add(unlessDefaulted(
                        member, special ? CppClass.Feature.OWN_SPECIAL_MEMBER : CppClass.Feature.OWN_CONSTRUCTOR));
                if (isDefaulted(member) && (isCpp20 || member.owner().holds(member.printed(), "explicit"))) {
                    features.add(CppClass.Feature.DEFAULTED_CONSTRUCTOR_ENDS_AGGREGATE);
                }
                constructors = true;
                defaultConstructor |= isDefault;
            } else if (member.is(CXCursor_Destructor())
                    || (member.is(CXCursor_CXXMethod()) && member.ask(IS_COPY_ASSIGNMENT))) {
                features.add(unlessDefaulted(member, CppClass.Feature.OWN_SPECIAL_MEMBER));
            } else if (member.is(CXCursor_CXXMethod()) && member.ask(IS_MOVE_ASSIGNMENT)) {
                features.add(unlessDefaulted(member, CppClass.Feature.OWN_MOVE_ASSIGNMENT));
            } else if (member.is(CXCursor_FieldDecl()) && hasInitialiser(member)) {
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
        if (Attribute.isOn(definition, "empty_bases")) {
            features.add(CppClass.Feature.EMPTY_BASES);
        }
        return features;
    }

    private static CppClass.Feature unlessDefaulted(Cursor method, CppClass.Feature withBody) {
        return isDefaulted(method) ? CppClass.Feature.DEFAULTED_MEMBER : withBody;
    }

    private static boolean isDefaulted(Cursor method) {
        return method.ask(IS_DEFAULTED) || method.ask(IS_DELETED);
    }

    private static boolean hasInitialiser(Cursor member) {
        String printed = member.printed();
        Tokens tokens = printed.contains("=") || printed.contains("{")
                ? member.owner().lexer().code(printed)
                : Tokens.NONE;
        return tokens.find(tokens.find(0, member.name()), "=", "{") < tokens.size();
    }
}

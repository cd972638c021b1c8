package dev.truesize.read.source.symbol;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXMethod;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DLLExport;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_InitListExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_TypeRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Elaborated;
import static dev.truesize.jextract.libclang.Index_h.CXType_Pointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_Typedef;

import dev.truesize.model.Signature;
import dev.truesize.model.declared.JniFunction;
import dev.truesize.model.declared.Symbols;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.token.Token;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds the functions that implement Java's native methods: those named {@code Java_...}, and those in a {@code JNINativeMethod}. */
final class JniReader {
    private static final List<String> ENTRY_MEMBERS = List.of("name", "signature", "fnPtr");

    private final TranslationUnit source;
    private final Function<Cursor, Signature> signatures;
    private final List<JniFunction> found = new ArrayList<>();

    JniReader(TranslationUnit source, Function<Cursor, Signature> signatures) {
        this.source = source;
        this.signatures = signatures;
    }

    List<JniFunction> read(Predicate<Cursor> isWanted) {
        if (source.files().stream().anyMatch(JniReader::isJniHeader)) {
            visit(source.topLevel(), isWanted);
        }
        return found;
    }

    private static boolean isJniHeader(String path) {
        return Path.of(path).endsWith("jni.h") || Path.of(path).endsWith("jni_md.h");
    }

    private void visit(List<Cursor> siblings, Predicate<Cursor> isWanted) {
        for (Cursor cursor : siblings) {
            if (cursor.is(CXCursor_FunctionDecl()) && cursor.name().startsWith("Java_") && isWanted.test(cursor)) {
                add(cursor, new JniFunction.ByName(exportOf(cursor), cursor.isDefinition(), hasDllExport(cursor)));
            } else if (Scopes.holdsDeclarations(cursor) && !cursor.isInSystemHeader()) {
                visit(cursor.children(), isWanted);
            } else if (cursor.is(CXCursor_VarDecl()) && !cursor.isInSystemHeader()) {
                addTable(cursor);
            } else if (Scopes.isFunction(cursor) && !cursor.isInSystemHeader() && cursor.isDefinition()) {
                cursor.descendants(CXCursor_VarDecl()).forEach(this::addTable);
            }
        }
    }

    /** A C symbol may gain an underscore or stdcall's {@code @8}. Itanium's C++ names start with {@code _Z}, and Microsoft's with {@code ?}. */
    private static JniFunction.Export exportOf(Cursor function) {
        if (!function.hasExternalLinkage()) {
            return JniFunction.Export.STATIC;
        }
        if (function.hasHiddenVisibility()) {
            return JniFunction.Export.HIDDEN;
        }
        // In C, an earlier declaration without the keyword makes an inline definition an ordinary one.
        if (function.first().isInline() && !function.isExtern() && !hasDllExport(function)) {
            return JniFunction.Export.INLINE;
        }
        String symbol = function.mangledName();
        return symbol.startsWith("_Z") || symbol.startsWith("__Z") || symbol.startsWith("?")
                ? JniFunction.Export.MANGLED
                : JniFunction.Export.EXPORTED;
    }

    private static boolean hasDllExport(Cursor function) {
        return function.attributes().stream().anyMatch(attribute -> attribute.is(CXCursor_DLLExport()));
    }

    private void addTable(Cursor variable) {
        List<Cursor> entries = variable.allDescendants(Set.of(CXCursor_InitListExpr())).stream()
                .filter(list -> !list.type().canonical().isArray()
                        && jniName(list.type()).equals("JNINativeMethod"))
                .toList();
        if (!entries.isEmpty()) {
            JniFunction.Table table = new JniFunction.Table(
                    variable.location(), stringsOf(variable.place().path()));
            entries.forEach(entry -> addEntry(membersOf(entry), table));
        }
    }

    private Set<String> stringsOf(String path) {
        return source.text(path).code().stream()
                .map(Token::text)
                .filter(text -> text.startsWith("\"") && text.length() > 1)
                .map(text -> text.substring(1, text.length() - 1))
                .collect(Collectors.toSet());
    }

    /** The initialisers of a {@code JNINativeMethod}, by position or by designator. */
    private static Map<String, Cursor> membersOf(Cursor entry) {
        Map<String, Cursor> members = new HashMap<>();
        int next = 0;
        for (Cursor value : entry.children()) {
            List<Cursor> designators = value.children(CXCursor_MemberRef());
            int index = designators.isEmpty()
                    ? next
                    : ENTRY_MEMBERS.indexOf(designators.getFirst().name());
            if (index >= 0 && index < ENTRY_MEMBERS.size()) {
                members.put(
                        ENTRY_MEMBERS.get(index),
                        designators.isEmpty() ? value : value.children().getLast());
            }
            next = index + 1;
        }
        return members;
    }

    /** An entry that is not made of constants is left out, and its method is then listed as having no function. */
    private void addEntry(Map<String, Cursor> members, JniFunction.Table table) {
        Optional<String> method = Optional.ofNullable(members.get("name")).flatMap(JniReader::textOf);
        Optional<String> descriptor =
                Optional.ofNullable(members.get("signature")).flatMap(JniReader::textOf);
        Optional<Cursor> function = Optional.ofNullable(members.get("fnPtr")).flatMap(JniReader::functionOf);
        if (method.isPresent() && descriptor.isPresent() && function.isPresent()) {
            add(function.get(), new JniFunction.InTable(table, method.get(), descriptor.get()));
        }
    }

    /** libclang evaluates a string only right above its literal, and a table usually casts it to {@code char *}. */
    private static Optional<String> textOf(Cursor expression) {
        if (expression.evaluate() instanceof Symbols.Value.Text(String text)) {
            return Optional.of(text);
        }
        List<Cursor> operands = expression.children().stream()
                .filter(child -> !child.is(CXCursor_TypeRef()))
                .toList();
        return operands.size() == 1 ? textOf(operands.getFirst()) : Optional.empty();
    }

    private static Optional<Cursor> functionOf(Cursor expression) {
        List<Cursor> named = (expression.is(CXCursor_DeclRefExpr())
                        ? List.of(expression)
                        : expression.descendants(CXCursor_DeclRefExpr()))
                .stream().map(Cursor::referenced).toList();
        return named.size() == 1
                ? Optional.of(named.getFirst())
                        .filter(one -> one.is(CXCursor_FunctionDecl()) || one.is(CXCursor_CXXMethod()))
                : Optional.empty();
    }

    private void add(Cursor function, JniFunction.Linkage linkage) {
        found.add(new JniFunction(
                function.name(),
                linkage,
                signatures.apply(function),
                function.type().parameters().stream().map(JniReader::jniName).toList(),
                jniName(function.type().result()),
                function.location()));
    }

    /** In C every kind of reference is one type, and only the typedef tells a {@code jstring} from a {@code jintArray}. */
    private static String jniName(ClangType type) {
        if (type.is(CXType_Elaborated())) {
            return jniName(type.named());
        }
        if (type.is(CXType_Typedef())) {
            Cursor typedef = type.declaration();
            return isJniHeader(typedef.place().path()) ? typedef.name() : jniName(typedef.typedefTarget());
        }
        String pointee = type.is(CXType_Pointer()) ? jniName(type.pointee()) : "";
        return pointee.isEmpty() ? "" : pointee + " *";
    }
}

package dev.truesize.read.source.symbol;

import static dev.truesize.jextract.libclang.Index_h.CXCallingConv_C;
import static dev.truesize.jextract.libclang.Index_h.CXCallingConv_X86StdCall;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_AsmLabelAttr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumConstantDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MacroDefinition;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParmDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Char_S;
import static dev.truesize.jextract.libclang.Index_h.CXType_Char_U;
import static dev.truesize.jextract.libclang.Index_h.CXType_Elaborated;
import static dev.truesize.jextract.libclang.Index_h.CXType_FunctionProto;
import static dev.truesize.jextract.libclang.Index_h.CXType_LValueReference;
import static dev.truesize.jextract.libclang.Index_h.CXType_Pointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_RValueReference;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;
import static dev.truesize.jextract.libclang.Index_h.CXType_Typedef;
import static dev.truesize.jextract.libclang.Index_h.CXType_Void;

import dev.truesize.model.CType;
import dev.truesize.model.Scalar;
import dev.truesize.model.Signature;
import dev.truesize.model.declared.Symbols;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.OwnFiles;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.type.LeafTypes;
import dev.truesize.read.source.type.TypeReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the functions, constants, callback types and variables of a parse that kept its macros. */
public final class SymbolReader {
    /** Callbacks that take callbacks, and so on. */
    private static final int MAX_CALLBACK_DEPTH = 3;

    private final Parser parser;
    private final TypeReader types;
    private final Symbols.Filter filter;
    private final OwnFiles own;
    private final Map<String, Symbols.CFunction> functions = new LinkedHashMap<>();
    private final Map<String, Symbols.Constant> constants = new LinkedHashMap<>();
    private final Map<String, Symbols.Callback> callbacks = new LinkedHashMap<>();
    private final Map<String, Symbols.Callback> ofValues = new LinkedHashMap<>();
    private final Map<String, Symbols.Variable> variables = new LinkedHashMap<>();
    private final Map<String, Cursor> macros = new LinkedHashMap<>();

    public SymbolReader(Parser parser, TypeReader types, Symbols.Filter filter, OwnFiles own) {
        this.parser = parser;
        this.types = types;
        this.filter = filter;
        this.own = own;
    }

    public Symbols read(TranslationUnit source) {
        visit(source.topLevel());
        // Headers often define a macro for each enumerator, under the same name.
        for (Symbols.Constant macro : MacroEvaluator.evaluate(macros, this::isFromSystem, parser)) {
            constants.merge(
                    macro.name(),
                    macro,
                    (declared, _) -> declared.value().equals(macro.value())
                                    || (declared.value() instanceof Symbols.Value.Unknown
                                            && macro.value() instanceof Symbols.Value.Unknown)
                            ? declared
                            : macro);
        }
        // A name that is made up gives way to a typedef's, and to a parameter's.
        functions.values().forEach(function -> function.callbacks().forEach(one -> ofValues.remove(one.name())));
        ofValues.forEach(callbacks::putIfAbsent);
        return new Symbols(
                List.copyOf(functions.values()),
                List.copyOf(constants.values()),
                List.copyOf(callbacks.values()),
                List.copyOf(variables.values()),
                new JniReader(source, function -> signature(function.type(), function, 0))
                        .read(function -> isWanted(function.name(), function)));
    }

    private void visit(List<Cursor> siblings) {
        for (Cursor cursor : siblings) {
            if (cursor.is(CXCursor_MacroDefinition())) {
                if (!cursor.isFunctionLikeMacro() && isWanted(cursor.name(), cursor)) {
                    macros.put(cursor.name(), cursor);
                }
            } else if (cursor.is(CXCursor_FunctionDecl())) {
                addFunction(cursor);
            } else if (cursor.is(CXCursor_EnumDecl())) {
                addEnumerators(cursor);
            } else if (cursor.is(CXCursor_VarDecl())) {
                addVariable(cursor);
            } else if (Scopes.isTypedef(cursor)) {
                addCallback(cursor);
            } else if (cursor.is(CXCursor_FieldDecl())) {
                addSpelledOutCallback(() -> memberName(cursor), cursor.type(), cursor);
            } else if (Scopes.holdsDeclarations(cursor)) {
                visit(cursor.children());
            }
        }
    }

    private boolean isWanted(String name, Cursor declaration) {
        Symbols.Kind kind = declaration.is(CXCursor_FunctionDecl())
                ? Symbols.Kind.FUNCTION
                : Scopes.isTypedef(declaration) ? Symbols.Kind.CALLBACK : Symbols.Kind.CONSTANT;
        return filter.takes(kind, name, own.declare(declaration));
    }

    private boolean isFromSystem(Cursor declaration) {
        return declaration.isInSystemHeader() && !own.declare(declaration);
    }

    /** A later declaration knows all that the earlier ones did, and may add an asm label. */
    private void addFunction(Cursor function) {
        String name = function.name();
        String symbol = symbolOf(function, name);
        if (isWanted(name, function) || (!symbol.equals(name) && isWanted(symbol, function))) {
            functions.put(
                    parser.compilation().unit().language().isCpp() ? symbol : name,
                    new Symbols.CFunction(
                            name,
                            symbol,
                            signature(function.type(), function, 0),
                            function.hasExternalLinkage(),
                            function.location()));
            addSpelledOutCallback(() -> name + "_result", function.type().result(), function);
        } else if (function.hasExternalLinkage()) {
            filter.passedOver(name, function.location(), function.isInSystemHeader());
        }
    }

    /** Apple's object files put an underscore before each name, which {@code dlsym} adds by itself. */
    private String symbolOf(Cursor declaration, String name) {
        if (!parser.compilation().unit().language().isCpp()
                && declaration.attributes().stream().noneMatch(child -> child.is(CXCursor_AsmLabelAttr()))) {
            return name;
        }
        String mangled = declaration.mangledName();
        return parser.compilation().target().os().isApple() && mangled.startsWith("_") ? mangled.substring(1) : mangled;
    }

    private void addEnumerators(Cursor enumeration) {
        for (Cursor enumerator : enumeration.children(CXCursor_EnumConstantDecl())) {
            if (isWanted(enumerator.name(), enumerator) && LeafTypes.of(enumerator.type()) instanceof Scalar type) {
                Symbols.Value value =
                        new Symbols.Value.Whole(enumerator.enumeratorValue(type.kind() == Scalar.Kind.SIGNED));
                constants.put(
                        enumerator.name(),
                        new Symbols.Constant(
                                enumerator.name(),
                                value,
                                type,
                                enumeration.isNameless()
                                        ? ""
                                        : enumeration.type().spelling(),
                                enumerator.location(),
                                isFromSystem(enumerator)));
            }
        }
    }

    private void addVariable(Cursor variable) {
        if (variable.hasExternalLinkage()) {
            addSpelledOutCallback(variable::name, variable.type(), variable);
        }
        if (!isWanted(variable.name(), variable)) {
            return;
        }
        CType type = variable.type().canonical().isConst() ? LeafTypes.of(variable.type()) : null;
        Symbols.Value value = type == null ? null : variable.evaluate();
        if (type != null && value != null && !(value instanceof Symbols.Value.Unknown)) {
            constants.put(
                    variable.name(),
                    new Symbols.Constant(
                            variable.name(), value, type, null, variable.location(), isFromSystem(variable)));
        } else if (variable.hasExternalLinkage()) {
            constants.putIfAbsent(
                    variable.name(),
                    new Symbols.Constant(
                            variable.name(),
                            new Symbols.Value.Unknown("it is a global variable"),
                            Scalar.INT,
                            null,
                            variable.location(),
                            isFromSystem(variable)));
            addGlobal(variable);
        }
    }

    private void addGlobal(Cursor variable) {
        ClangType type = variable.type();
        String symbol = symbolOf(variable, variable.name());
        boolean isConst =
                type.canonical().isConst() || type.canonical().innermost().isConst();
        variables.put(
                symbol,
                new Symbols.Variable(
                        variable.name(),
                        symbol,
                        types.isComplete(type.canonical().innermost()) ? types.read(type, variable) : null,
                        types.spelling(type),
                        variable.isThreadLocal()
                                ? Symbols.Variable.Storage.THREAD_LOCAL
                                : isConst ? Symbols.Variable.Storage.READ_ONLY : Symbols.Variable.Storage.WRITABLE));
    }

    /** Adds the type of a pointer to a function, or of an array's pointers, unless a typedef names it. */
    private void addSpelledOutCallback(Supplier<String> name, ClangType type, Cursor user) {
        ClangType function = functionBehind(type.isArray() ? type.innermost() : type);
        if (function != null
                && types.spelling(type).contains("(")
                && filter.takes(Symbols.Kind.CALLBACK, name.get(), own.declare(user))) {
            ofValues.put(
                    name.get(),
                    new Symbols.Callback(
                            name.get(), signature(function, user, 0), Symbols.Callback.Origin.VALUE, user.location()));
        }
    }

    /** A member's name after that of the nearest record that has one, as in {@code sqlite3_vfs_xOpen}. */
    private static String memberName(Cursor member) {
        Cursor record = member.parent();
        while (record.isRecord() && record.isNameless()) {
            record = record.parent();
        }
        return (record.isRecord() ? record.name() + "_" : "") + member.name();
    }

    private void addCallback(Cursor typedef) {
        ClangType function = functionBehind(typedef.typedefTarget());
        if (function != null && isWanted(typedef.name(), typedef)) {
            callbacks.put(
                    typedef.name(),
                    new Symbols.Callback(
                            typedef.name(),
                            signature(function, typedef, 0),
                            Symbols.Callback.Origin.TYPEDEF,
                            typedef.location()));
        }
    }

    /** {@code declaration} names the parameters, if it has as many. */
    private Signature signature(ClangType function, Cursor declaration, int depth) {
        List<ClangType> declared = function.parameters();
        List<Cursor> named = declaration.children(CXCursor_ParmDecl());
        List<Signature.Parameter> parameters = new ArrayList<>();
        for (int i = 0; i < declared.size(); i++) {
            Cursor own = named.size() == declared.size() ? named.get(i) : null;
            parameters.add(
                    parameter(own == null ? "" : own.name(), declared.get(i), own == null ? declaration : own, depth));
        }
        ClangType canonical = function.canonical();
        return new Signature(
                function.result().canonical().is(CXType_Void())
                        ? null
                        : parameter("", function.result(), declaration, depth),
                parameters,
                canonical.isVariadic(),
                canonical.is(CXType_FunctionProto()),
                conventionOf(canonical));
    }

    private static Signature.Convention conventionOf(ClangType function) {
        int convention = function.callingConvention();
        if (convention == CXCallingConv_C()) {
            return Signature.Convention.C;
        }
        return convention == CXCallingConv_X86StdCall() ? Signature.Convention.STDCALL : Signature.Convention.OTHER;
    }

    private Signature.Parameter parameter(String name, ClangType type, Cursor user, int depth) {
        ClangType function = depth < MAX_CALLBACK_DEPTH ? functionBehind(type) : null;
        CType converted = isPassedAsPointer(type.canonical())
                ? CType.Pointer.PLAIN
                : types.isComplete(type) ? types.read(type, user) : null;
        return new Signature.Parameter(
                name,
                converted,
                types.spelling(type),
                function == null ? null : signature(function, user, depth + 1),
                pointee(type));
    }

    /** Null unless the type is a pointer, a reference or an array, and leads to numbers, pointers or records. */
    private Signature.@Nullable Pointee pointee(ClangType type) {
        ClangType outer = type.canonical();
        boolean points = outer.is(CXType_Pointer()) || outer.is(CXType_LValueReference());
        if (!points && !outer.isArray()) {
            return null;
        }
        ClangType inner = (points ? outer.pointee() : outer).innermost();
        String name = inner.spelling().replaceFirst("^(const |volatile )+", "");
        if (inner.is(CXType_Record()) && !types.isComplete(inner)) {
            return new Signature.Pointee(name, Signature.Pointee.Kind.OPAQUE, 0);
        }
        Signature.Pointee.Kind kind = pointeeKind(inner);
        return kind == null || !types.isComplete(inner) ? null : new Signature.Pointee(name, kind, types.sizeOf(inner));
    }

    private static Signature.Pointee.@Nullable Kind pointeeKind(ClangType type) {
        if (type.is(CXType_Record())) {
            return Signature.Pointee.Kind.RECORD;
        }
        if (type.is(CXType_Char_S()) || type.is(CXType_Char_U())) {
            return Signature.Pointee.Kind.CHARACTER;
        }
        return switch (LeafTypes.of(type)) {
            case null -> type.spelling().endsWith("wchar_t") ? Signature.Pointee.Kind.INTEGER : null;
            case Scalar.UNSIGNED_CHAR -> Signature.Pointee.Kind.BYTE;
            case Scalar scalar when scalar.kind() == Scalar.Kind.FLOATING -> Signature.Pointee.Kind.FLOATING;
            default -> Signature.Pointee.Kind.INTEGER;
        };
    }

    /** Arm's {@code va_list} is a record, which goes by its address, or as the one pointer that it holds. */
    private static boolean isPassedAsPointer(ClangType type) {
        return type.isFunction()
                || (type.is(CXType_Record()) && type.spelling().endsWith("__va_list"))
                || type.isArray()
                || type.is(CXType_LValueReference())
                || type.is(CXType_RValueReference());
    }

    /** The function that a type is, or points to, with the typedefs of its parameters; null if there is none. */
    private static @Nullable ClangType functionBehind(ClangType type) {
        ClangType canonical = type.canonical();
        if (canonical.isFunction()) {
            return type;
        }
        if (!canonical.is(CXType_Pointer()) || !canonical.pointee().isFunction()) {
            return null;
        }
        ClangType pointer = type;
        while (pointer.is(CXType_Elaborated()) || pointer.is(CXType_Typedef())) {
            pointer = pointer.is(CXType_Typedef()) ? pointer.declaration().typedefTarget() : pointer.named();
        }
        return (pointer.is(CXType_Pointer()) ? pointer : canonical).pointee();
    }
}

package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXMethod;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CXXParenListInitExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_Constructor;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DLLExport;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumConstantDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FriendDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FunctionDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_InitListExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_IntegerLiteral;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnexposedDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VisibilityAttr;

import dev.truesize.model.CppNames;
import dev.truesize.model.use.FileFact;
import dev.truesize.model.use.SizeFact;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.model.use.Symbol;
import dev.truesize.model.use.TypeFact;
import dev.truesize.read.source.attribute.Attribute;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.use.operand.KnownFunctions;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.read.source.use.size.Sizes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Logs the functions and variables that code declares and refers to, and keeps the list of the code that is still to be read. */
final class Declared {
    private static final Set<String> HARMLESS_ATTRIBUTES =
            Set.of(("aligned align alignas _Alignas unused maybe_unused used"
                            + " deprecated visibility dllexport dllimport weak tls_model thread blocks guarded_by pt_guarded_by"
                            + " require_constant_initialization no_destroy init_priority nonnull noescape")
                    .split(" "));

    private static final Set<KnownFunctions.Role> REPLACEABLE = Set.of(
            KnownFunctions.Role.ALLOCATES,
            KnownFunctions.Role.ALLOCATES_INTO,
            KnownFunctions.Role.IGNORES_CONTENTS,
            KnownFunctions.Role.MEASURES,
            KnownFunctions.Role.FILLS,
            KnownFunctions.Role.COPIES,
            KnownFunctions.Role.TAKES_BYTES);
    private static final Set<Integer> INSIDE_LIBRARY =
            Set.of(CXCursor_CallExpr(), CXCursor_InitListExpr(), CXCursor_CXXParenListInitExpr());

    private final UseLog log;
    private final UserTypes types;
    private final Pointers pointers;
    private final Initialisers initialisers;
    private final HiddenErasures erasures;
    private final Deque<Cursor> unread = new ArrayDeque<>();
    private final Set<Long> queued = new HashSet<>();
    private final Set<Long> called = new HashSet<>();
    private final Set<Long> referred = new HashSet<>();
    private final Map<Long, String> ids = new HashMap<>();
    private final Map<Long, KnownFunctions.Role> roles = new HashMap<>();

    Declared(UseLog log, UserTypes types, Pointers pointers) {
        this.log = log;
        this.types = types;
        this.pointers = pointers;
        this.initialisers = new Initialisers(log, types);
        this.erasures = new HiddenErasures(log, types);
    }

    static boolean hasUsersBody(Cursor function) {
        return function.definition().identity() != 0 && UserTypes.isUsers(function.definition());
    }

    /** An inherited constructor keeps its base's name, and hands its arguments on in code that libclang does not show. */
    static boolean isInherited(Cursor function) {
        return function.is(CXCursor_Constructor())
                && !CppNames.simple(function.name()).equals(function.parent().name());
    }

    String idOf(Cursor symbol) {
        return ids.computeIfAbsent(symbol.identity(), _ -> symbol.usr());
    }

    KnownFunctions.Role roleOf(Cursor function) {
        return roles.computeIfAbsent(function.identity(), _ -> KnownFunctions.roleOf(function));
    }

    /** Whether an {@code operator()} of this class is among the code that is read. */
    boolean wasCalled(Cursor record) {
        return called.contains(record.identity());
    }

    Optional<Cursor> nextUnread() {
        return Optional.ofNullable(unread.poll());
    }

    /** Takes any declaration. A template's code is read in its instantiations, which libclang lists at the top level. */
    void add(Cursor declaration) {
        if (Scopes.isFunction(declaration) || declaration.is(CXCursor_VarDecl())) {
            if (!declaration.parent().isClassTemplate() && !Syntax.isDependent(declaration.type())) {
                symbol(declaration);
            }
        } else if (declaration.is(CXCursor_EnumDecl())) {
            declaration.children().forEach(this::add);
        } else if (declaration.is(CXCursor_FieldDecl())
                || declaration.is(CXCursor_EnumConstantDecl())
                || Scopes.isTypedef(declaration)) {
            if (!declaration.operands().stream().allMatch(value -> value.is(CXCursor_IntegerLiteral()))) {
                queue(declaration);
            }
        } else if (Scopes.holdsDeclarations(declaration) || declaration.is(CXCursor_FriendDecl())) {
            if (declaration.is(CXCursor_UnexposedDecl())
                    && !declaration.operands().isEmpty()) {
                initialisers.structuredBinding(declaration);
                queue(declaration);
            }
            declaration.children().forEach(this::add);
        }
    }

    private void symbol(Cursor declaration) {
        // A tentative definition in C, such as "struct s all;", is no definition to libclang.
        boolean defines = declaration.isDefinition()
                || (declaration.is(CXCursor_VarDecl())
                        && !declaration.isExtern()
                        && !declaration.parent().isRecord());
        if (defines) {
            queue(declaration);
            return;
        }
        if (!types.mentionedBy(declaration).isEmpty()) {
            log(declaration, Symbol.Role.DECLARES, declaration);
        }
        if (declaration.arguments().stream()
                .anyMatch(parameter -> parameter.initialiser().isPresent())) {
            unread.add(declaration);
        }
    }

    private void queue(Cursor definition) {
        if (!queued.add(definition.identity())) {
            return;
        }
        unread.add(definition);
        if (!Scopes.isFunction(definition) && !definition.is(CXCursor_VarDecl())) {
            return;
        }
        log(definition, Symbol.Role.DEFINES, definition);
        if (replacesOtherCode(definition)) {
            log.add(new FileFact.UnknownBuild(
                    "may reach " + definition.name() + ", which the linker can put in place of another function",
                    definition.location()));
        }
        if (definition.is(CXCursor_Constructor())) {
            log.add(new TypeFact.Constructor(types.ownersOf(definition), new Slot.Parameter(idOf(definition), -1)));
        }
        if (definition.name().equals("operator()")) {
            called.add(definition.parent().identity());
        }
        // A range-based for steps from begin to end, in code that libclang does not show.
        if (Scopes.isFunction(definition) && definition.name().equals("begin")) {
            pointers.access(List.of(new Slot.Result(idOf(definition))), Step.UNBOUNDED, definition);
        }
        if (definition.name().equals("main")) {
            log.add(new SizeFact.Unexplained(new Slot.Result(idOf(definition)), definition.location()));
        }
        boolean isCalledUnseen = !definition.is(CXCursor_FunctionDecl())
                && !definition.is(CXCursor_VarDecl())
                && (!definition.is(CXCursor_CXXMethod()) || definition.isVirtual());
        if (isCalledUnseen) {
            log(definition, Symbol.Role.REFERS, definition);
            if (!definition.is(CXCursor_Constructor())) {
                openToAnyCaller(definition);
            }
        }
    }

    /** Other files call such a function by another name, or take it for the C library's. */
    private boolean replacesOtherCode(Cursor definition) {
        return definition.is(CXCursor_FunctionDecl())
                && definition.hasExternalLinkage()
                && (definition.name().startsWith("__wrap_") || REPLACEABLE.contains(roleOf(definition)));
    }

    /** An attribute can give a variable a second name, place it among others, or hand it to a function. */
    void variable(Cursor variable) {
        new WholeLines(log, types).variable(variable);
        if (!variable.hasAttributes()) {
            return;
        }
        Stream.concat(
                        Stream.of("an assembly name")
                                .filter(_ -> variable.owner().holds(variable.printed(), "asm")),
                        Attribute.on(variable).stream()
                                .map(Attribute::name)
                                .filter(name -> !HARMLESS_ATTRIBUTES.contains(name))
                                .map(name -> "the attribute " + name))
                .map(attribute -> "is in a variable with " + attribute)
                .forEach(predicate -> {
                    log.doubt(types.recordsIn(variable.type()), predicate, variable);
                    pointers.local(variable).ifPresent(slot -> pointers.escape(List.of(slot), predicate, variable));
                });
    }

    void referTo(Cursor target, Cursor where) {
        // libclang lists no enumerator of an instantiation.
        if (target.is(CXCursor_EnumConstantDecl())
                && target.parent().parent().isTemplateInstance()
                && UserTypes.isUsers(target)) {
            add(target);
        }
        if (Syntax.isVariableInstance(target) && UserTypes.isUsers(target)) {
            queue(target);
        }
        boolean isSymbol =
                Scopes.isFunction(target) || (target.is(CXCursor_VarDecl()) && !Scopes.isFunction(target.parent()));
        if (!isSymbol || !referred.add(target.identity())) {
            return;
        }
        noteAssignment(target, where);
        if (hasUsersBody(target)) {
            queue(target.definition());
        }
        if (!UserTypes.isUsers(target) && roleOf(target) != KnownFunctions.Role.UNKNOWN) {
            lookInside(target, where);
        } else if (!target.needsNoBody()) {
            log(target, Symbol.Role.REFERS, where);
        }
    }

    /** A function that is called through a pointer gets its arguments from memory, and leaves its result there. */
    void openToAnyCaller(Cursor function) {
        String id = idOf(function);
        List<Cursor> parameters = function.arguments();
        for (int i = 0; i < parameters.size(); i++) {
            if (Syntax.isPointer(parameters.get(i).type())
                    || Syntax.isReference(parameters.get(i).type())) {
                pointers.copy(List.of(pointers.memory(parameters.get(i).type())), new Slot.Parameter(id, i), function);
            } else {
                log.add(new SizeFact.Copied(
                        Sizes.argumentOfAnyFunction(
                                types, function.type().canonical().parameters(), i),
                        new Slot.Parameter(id, i)));
            }
        }
        if (function.isVirtual()) {
            pointers.copy(List.of(pointers.memoryOf(function.parent().type())), new Slot.Parameter(id, -1), function);
        }
        ClangType result = Syntax.resultOf(function);
        log.add(new SizeFact.Unexplained(new Slot.Result(id), function.location()));
        if (Syntax.isPointer(result) || Syntax.isReference(result)) {
            pointers.copy(List.of(new Slot.Result(id)), pointers.memory(result), function);
        }
    }

    /**
     * Follows a library's template into its instantiation. It may build a user's aggregate from values in order, as
     * {@code emplace_back} does, or call a user's function that no file defines.
     */
    void lookInside(Cursor function, Cursor call) {
        Cursor body = function.definition();
        if (body.identity() == 0
                || !queued.add(body.identity())
                || types.mentionedBy(body).isEmpty()) {
            return;
        }
        for (Cursor inner : body.allDescendants(INSIDE_LIBRARY)) {
            noteAssignment(inner.referenced(), call);
            if (!inner.is(CXCursor_CallExpr())) {
                initialisers.check(inner, call);
                initialisers.voidPointersIn(inner).forEach(value -> erasures.handedOver(value, call));
            } else if (Scopes.isFunction(inner.referenced()) && UserTypes.isUsers(inner.referenced())) {
                referTo(inner.referenced(), call);
                openToAnyCaller(inner.referenced());
                inner.arguments().stream()
                        .filter(argument -> Syntax.isVoidPointer(argument.type()))
                        .forEach(argument -> erasures.handedOver(argument, call));
            } else if (isInherited(inner.referenced())) {
                initialisers.inHiddenConstructor(inner, call);
            } else if (Scopes.isFunction(inner.referenced())) {
                lookInside(inner.referenced(), call);
            }
        }
    }

    /** A smart pointer, and the classes that it is made of, leave the object that they point to as it is. */
    void noteAssignment(Cursor function, Cursor where) {
        if (!function.is(CXCursor_CXXMethod()) || !Set.of("operator=", "swap").contains(function.name())) {
            return;
        }
        Cursor owner = function.parent();
        boolean onlyPoints =
                !UserTypes.isUsers(owner) && (owner.name().contains("_ptr") || types.isEmptyLibraryClass(owner.type()));
        if (!onlyPoints && !types.held(owner.type()).isEmpty()) {
            log.add(new TypeFact.Assignment(types.held(owner.type()), where.location()));
        }
    }

    private void log(Cursor symbol, Symbol.Role role, Cursor where) {
        log.add(new Symbol(
                idOf(symbol),
                symbol.name(),
                role,
                linkageOf(symbol),
                types.shape(symbol.type()),
                types.mentionedBy(symbol),
                log.realPath(where.place().path()),
                where.location()));
    }

    private static Symbol.Linkage linkageOf(Cursor symbol) {
        if (!symbol.hasExternalLinkage() || symbol.isInline() || symbol.isTemplateInstance()) {
            return Symbol.Linkage.PRIVATE;
        }
        boolean isExported = symbol.attributes().stream()
                .anyMatch(attribute -> attribute.is(CXCursor_DLLExport())
                        || (attribute.is(CXCursor_VisibilityAttr())
                                && attribute.name().equals("default")
                                && attribute.place().line() > 0));
        return isExported ? Symbol.Linkage.EXPORTED : Symbol.Linkage.EXTERNAL;
    }
}

package dev.truesize.read.binary.swift;

import dev.truesize.model.swift.SwiftName;
import dev.truesize.model.swift.SwiftSyntax;
import dev.truesize.model.swift.SwiftType;
import dev.truesize.read.binary.swift.Operands.Annotation;
import dev.truesize.read.binary.swift.Operands.Context;
import dev.truesize.read.binary.swift.Operands.Identifier;
import dev.truesize.read.binary.swift.Operands.Mark;
import dev.truesize.read.binary.swift.Operands.Operand;
import dev.truesize.read.binary.swift.Operands.Requirement;
import dev.truesize.read.binary.swift.Operands.Shape;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the mangled name of a type, by Swift's {@code docs/ABI/Mangling.rst}. The grammar is postfix: each operator takes
 * its operands from a stack. A name outside the grammar gives an unnamed type, whose size is never guessed.
 */
final class Demangler {
    /** Stands in the text for the next of the symbolic references, which the caller has followed. */
    static final char REFERENCE = '\1';

    static final SwiftType NOT_UNDERSTOOD = new SwiftType.Unnamed("a name that truesize cannot read");

    private static final int LETTERS = 26;
    private static final int MAX_ASSOCIATED_PATH = 8;

    private final MangledText text;
    private final Iterator<Operand> references;
    private final Operands stack = new Operands();

    private Demangler(String text, List<Operand> references) {
        this.text = new MangledText(text);
        this.references = references.iterator();
    }

    static SwiftType type(String mangled, List<Operand> references) {
        return new Demangler(mangled, references).readAll(demangler -> demangler.stack.popType());
    }

    /** The name of a type that may follow the generic signature of its context. */
    static SwiftType typeAfterSignature(String mangled) {
        return new Demangler(mangled, List.of()).readAll(demangler -> {
            SwiftType type = demangler.stack.popType();
            demangler.stack.popIf(Mark.SIGNATURE);
            return type;
        });
    }

    /** The type or protocol that a symbol describes, such as {@code _$s10Foundation4DateVMn}. */
    static SwiftType describedBy(String symbol) {
        if (!symbol.startsWith("_$s") || !(symbol.endsWith("Mn") || symbol.endsWith("Mp"))) {
            return NOT_UNDERSTOOD;
        }
        Demangler demangler = new Demangler(symbol.substring(3, symbol.length() - 2), List.of());
        return demangler.readAll(
                read -> symbol.endsWith("Mp") ? SwiftType.Nominal.of(read.popProtocol()) : read.stack.popType());
    }

    private SwiftType readAll(Function<Demangler, SwiftType> result) {
        try {
            while (!text.isAtEnd()) {
                readOperator();
            }
            SwiftType type = result.apply(this);
            return stack.isEmpty() ? type : NOT_UNDERSTOOD;
        } catch (MangledText.NotUnderstood _) {
            return NOT_UNDERSTOOD;
        }
    }

    private void readOperator() {
        if (text.isAtDigit()) {
            stack.pushSubstitutable(new Identifier(text.identifier()));
            return;
        }
        switch (text.next()) {
            case REFERENCE -> readReference();
            case 'A' -> readSubstitutions();
            case 'S' -> readStandardSubstitution();
            case 's' -> stack.push(new Context(SwiftName.STANDARD_LIBRARY, List.of()));
            case 'V', 'a' -> pushNominal(SwiftName.Kind.STRUCT);
            case 'O' -> pushNominal(SwiftName.Kind.ENUM);
            case 'C' -> pushNominal(SwiftName.Kind.CLASS);
            case 'P' -> pushNominal(SwiftName.Kind.PROTOCOL);
            case 'E' -> readExtension();
            case 'L' -> readDiscriminator();
            case 'G' -> stack.pushSubstitutable(new Operands.Type(popBoundGeneric()));
            case 'B' -> push(StandardNames.builtin(text));
            case 'y' -> stack.push(Mark.EMPTY_LIST);
            case '_' -> stack.push(Mark.FIRST_ELEMENT);
            case 'd' -> stack.push(Mark.VARIADIC);
            case 't' -> push(new SwiftType.Tuple(stack.popList(this::popElement)));
            case 'c' -> pushFunction(SwiftType.Convention.SWIFT);
            case 'K' -> stack.push(new Annotation("throws", true));
            case 'Y' -> readAnnotation();
            case 'z' -> pushDecorated("inout ");
            case 'h' -> pushDecorated("borrowing ");
            case 'n' -> pushDecorated("consuming ");
            case 'p' -> pushExistential(null, false);
            case 'm' -> push(new SwiftType.Metatype(stack.popType(), false));
            case 'X' -> readSpecialType();
            case 'x' -> push(new SwiftType.Parameter(0, 0));
            case 'q' -> push(readParameter());
            case 'Q' -> readDependentType();
            case '$' -> push(new SwiftType.Count(text.skip('n') ? -text.index() : text.index()));
            case 'R' -> stack.push(readRequirement());
            case 'r' -> readParameterCounts();
            case 'l' -> pushSignature();
            case 'H' -> readConformance();
            case 'g' -> {
                text.index();
                stack.pop(Mark.CONFORMANCE);
                stack.push(Mark.RETROACTIVE_CONFORMANCE);
            }
            default -> throw new MangledText.NotUnderstood();
        }
    }

    private void push(SwiftType type) {
        stack.push(new Operands.Type(type));
    }

    private void pushDecorated(String word) {
        push(new SwiftType.Decorated(word, stack.popType(), ""));
    }

    /** Only a reference to a type or a protocol can be repeated by a substitution. */
    private void readReference() {
        if (!references.hasNext()) {
            throw new MangledText.NotUnderstood();
        }
        Operand operand = references.next();
        if (operand instanceof Operands.Type(SwiftType.Nominal _)) {
            stack.pushSubstitutable(operand);
        } else {
            stack.push(operand);
        }
    }

    /** Letters, each perhaps after a count, up to a capital; or one index past the letters. */
    private void readSubstitutions() {
        for (boolean more = true; more; ) {
            int number = text.isAtDigit() ? text.natural() : -1;
            char letter = text.next();
            if (letter == '_') {
                stack.pushSubstitution(LETTERS + number + 1);
                return;
            }
            more = !MangledText.isUpper(letter);
            for (int left = Math.max(1, number); left > 0; left--) {
                stack.pushSubstitution(letter - (more ? 'a' : 'A'));
            }
        }
    }

    private void readStandardSubstitution() {
        if (text.skip('o') || text.skip('C')) {
            stack.push(new Context(SwiftName.IMPORTED, List.of()));
        } else if (text.skip('g')) {
            stack.pushSubstitutable(new Operands.Type(SwiftType.Nominal.of(SwiftType.OPTIONAL, stack.popType())));
        } else {
            int count = text.isAtDigit() ? text.natural() : 1;
            SwiftType type = SwiftType.Nominal.of(StandardNames.nominal(text));
            for (int left = count; left > 0; left--) {
                push(type);
            }
        }
    }

    private void pushNominal(SwiftName.Kind kind) {
        stack.pushSubstitutable(new Operands.Type(SwiftType.Nominal.of(popName(kind))));
    }

    private SwiftName popName(SwiftName.Kind kind) {
        String own = stack.pop(Identifier.class).text();
        Context context = popContext();
        return new SwiftName(
                kind,
                context.module(),
                Stream.concat(context.path().stream(), Stream.of(own)).toList(),
                0);
    }

    private Context popContext() {
        return switch (stack.pop(Operand.class)) {
            case Context context -> context;
            case Identifier(String module) -> new Context(module, List.of());
            case Operands.Type(SwiftType.Nominal(SwiftName name, var _)) -> new Context(name.module(), name.path());
            default -> throw new MangledText.NotUnderstood();
        };
    }

    private SwiftName popProtocol() {
        Optional<Operands.Type> named = stack.popIf(Operands.Type.class);
        if (named.isEmpty()) {
            return popName(SwiftName.Kind.PROTOCOL);
        }
        if (named.get().type() instanceof SwiftType.Nominal(SwiftName name, var _)) {
            return name;
        }
        throw new MangledText.NotUnderstood();
    }

    private void readExtension() {
        stack.popIf(Mark.SIGNATURE);
        String module = popContext().module();
        stack.push(new Context(module, popContext().path()));
    }

    /** What tells private or local namesakes apart is dropped. A letter marks a type that the C importer derives from another. */
    private void readDiscriminator() {
        if (text.skip('L')) {
            stack.pop(Identifier.class);
        } else if (text.isAtDigit() || text.peek() == '_') {
            text.index();
        } else {
            text.next();
        }
    }

    private SwiftType popBoundGeneric() {
        List<List<SwiftType>> levels = popArguments();
        SwiftType base = stack.popType();
        return base instanceof SwiftType.Nominal(SwiftName name, var _) ? new SwiftType.Nominal(name, levels) : base;
    }

    private List<List<SwiftType>> popArguments() {
        List<List<SwiftType>> levels = new ArrayList<>();
        do {
            levels.addFirst(popTypes());
        } while (stack.popIf(Mark.FIRST_ELEMENT));
        stack.pop(Mark.EMPTY_LIST);
        return List.copyOf(levels);
    }

    private List<SwiftType> popTypes() {
        while (stack.popIf(Mark.RETROACTIVE_CONFORMANCE)) {
            // Which module declares a conformance changes neither a name nor a layout.
        }
        return stack.popAll(Operands.Type.class).stream()
                .map(Operands.Type::type)
                .toList();
    }

    private SwiftType.Element popElement() {
        boolean variadic = stack.popIf(Mark.VARIADIC);
        String label = stack.popIf(Identifier.class).map(Identifier::text).orElse(null);
        SwiftType type = stack.popType();
        return new SwiftType.Element(label, variadic ? new SwiftType.Decorated("", type, "...") : type);
    }

    private void pushFunction(SwiftType.Convention convention) {
        boolean sending = stack.popIf(Mark.SENDING_RESULT);
        Map<Boolean, List<String>> isEffect = stack.popAll(Annotation.class).stream()
                .collect(Collectors.partitioningBy(
                        Annotation::isEffect, Collectors.mapping(Annotation::word, Collectors.toList())));
        SwiftType parameters = stack.popIf(Mark.EMPTY_LIST) ? SwiftType.Tuple.VOID : stack.popType();
        SwiftType result = stack.popIf(Mark.EMPTY_LIST) ? SwiftType.Tuple.VOID : stack.popType();
        push(new SwiftType.Function(
                convention,
                isEffect.getOrDefault(false, List.of()),
                parameters,
                isEffect.getOrDefault(true, List.of()),
                sending ? new SwiftType.Decorated("sending ", result, "") : result));
    }

    private void readAnnotation() {
        switch (text.next()) {
            case 'a' -> stack.push(new Annotation("async", true));
            case 'K' -> stack.push(new Annotation("throws(" + SwiftSyntax.spell(stack.popType()) + ")", true));
            case 'b' -> stack.push(new Annotation("@Sendable", false));
            case 'c' -> stack.push(new Annotation("@" + SwiftSyntax.spell(stack.popType()), false));
            case 'A' -> stack.push(new Annotation("@isolated(any)", false));
            case 'C' -> stack.push(new Annotation("nonisolated(nonsending)", false));
            case 'T' -> stack.push(Mark.SENDING_RESULT);
            case 'i' -> pushDecorated("isolated ");
            case 'u' -> pushDecorated("sending ");
            case 't' -> pushDecorated("_const ");
            default -> throw new MangledText.NotUnderstood();
        }
    }

    private void pushExistential(@Nullable SwiftType superclass, boolean anyObject) {
        push(new SwiftType.Existential(stack.popList(this::popProtocol), superclass, anyObject, List.of()));
    }

    private void readSpecialType() {
        switch (text.next()) {
            case 'E', 'K', 'A' -> pushFunction(SwiftType.Convention.SWIFT);
            case 'B', 'L' -> pushFunction(SwiftType.Convention.BLOCK);
            case 'C' -> pushFunction(SwiftType.Convention.C);
            case 'f' -> pushFunction(SwiftType.Convention.THIN);
            case 'z' -> {
                boolean block = text.next() == 'B';
                text.counted();
                pushFunction(block ? SwiftType.Convention.BLOCK : SwiftType.Convention.C);
            }
            case 'w' -> push(new SwiftType.Unretained(SwiftType.Ownership.WEAK, stack.popType()));
            case 'o' -> push(new SwiftType.Unretained(SwiftType.Ownership.UNOWNED, stack.popType()));
            case 'u' -> push(new SwiftType.Unretained(SwiftType.Ownership.UNOWNED_UNSAFE, stack.popType()));
            case 'D' -> push(stack.popType());
            case 'p' -> push(new SwiftType.Metatype(stack.popType(), true));
            case 'M' -> pushMetatypeOfAnyRepresentation(false);
            case 'm' -> pushMetatypeOfAnyRepresentation(true);
            case 'l' -> pushExistential(null, true);
            case 'c' -> pushExistential(stack.popType(), false);
            case 'P' -> pushConstrainedExistential();
            case 'j' -> {
                List<SwiftType> arguments = popTypes();
                // The shape's parameters are bound as those of a generic type are.
                push(stack.pop(Shape.class)
                        .existential()
                        .in(new SwiftType.Nominal(SwiftType.OPTIONAL, List.of(arguments))));
            }
            default -> throw new MangledText.NotUnderstood();
        }
    }

    private void pushMetatypeOfAnyRepresentation(boolean existential) {
        text.next();
        push(new SwiftType.Metatype(stack.popType(), existential));
    }

    private void pushConstrainedExistential() {
        List<SwiftType> arguments = stack.popList(() -> stack.pop(Requirement.class)).stream()
                .flatMap(requirement -> requirement.sameType().stream())
                .toList();
        if (!(stack.popType() instanceof SwiftType.Existential any)) {
            throw new MangledText.NotUnderstood();
        }
        push(new SwiftType.Existential(any.protocols(), any.superclass(), any.anyObject(), arguments));
    }

    private SwiftType readParameter() {
        if (text.skip('z') || text.skip('s')) {
            return new SwiftType.Parameter(0, 0);
        }
        return text.skip('d')
                ? new SwiftType.Parameter(text.index() + 1, text.index())
                : new SwiftType.Parameter(0, text.index() + 1);
    }

    private void readDependentType() {
        switch (text.next()) {
            case 'z' -> pushAssociated(List.of(popAssociatedName()), new SwiftType.Parameter(0, 0));
            case 'Z' -> pushAssociated(stack.popList(this::popAssociatedName), new SwiftType.Parameter(0, 0));
            case 'y' -> pushAssociated(List.of(popAssociatedName()), readParameter());
            case 'Y' -> pushAssociated(stack.popList(this::popAssociatedName), readParameter());
            case 'x', 'a' -> pushAssociated(List.of(popAssociatedName()), stack.popType());
            case 'X' -> pushAssociated(stack.popList(this::popAssociatedName), stack.popType());
            case 'p' -> {
                stack.popType();
                pushDecorated("repeat each ");
            }
            case 'P' -> push(new SwiftType.Decorated("Pack", new SwiftType.Tuple(stack.popList(this::popElement)), ""));
            case 'o' -> {
                text.index();
                popArguments();
                stack.pushSubstitutable(new Operands.Type(stack.popType()));
            }
            default -> throw new MangledText.NotUnderstood();
        }
    }

    /** The protocol that declares the associated type may follow its name. */
    private String popAssociatedName() {
        stack.popIf(Operands.Type.class);
        return stack.pop(Identifier.class).text();
    }

    private void pushAssociated(List<String> names, SwiftType base) {
        if (names.size() > MAX_ASSOCIATED_PATH) {
            throw new MangledText.NotUnderstood();
        }
        SwiftType type = base;
        for (String name : names) {
            type = new SwiftType.Associated(type, name);
        }
        stack.pushSubstitutable(new Operands.Type(type));
    }

    /** The letter says what the subject is, and what is required of it. With no letter, a parameter conforms to a protocol. */
    private Requirement readRequirement() {
        char kind = "pPQbcCBstTSlmMiIjJ".indexOf(text.peek()) >= 0 ? text.next() : 'R';
        if ("iIjJ".indexOf(kind) >= 0) {
            text.index();
        }
        if ("pctmj".indexOf(kind) >= 0) {
            pushAssociated(List.of(popAssociatedName()), readParameter());
        } else if ("PCTMJ".indexOf(kind) >= 0) {
            pushAssociated(stack.popList(this::popAssociatedName), readParameter());
        } else if ("QBSI".indexOf(kind) < 0) {
            push(readParameter());
        }
        stack.popType();
        switch (kind) {
            case 's', 't', 'T', 'S' -> {
                return new Requirement(Optional.of(stack.popType()));
            }
            case 'R', 'p', 'P', 'Q' -> popProtocol();
            case 'b', 'c', 'C', 'B' -> stack.popType();
            case 'l', 'm', 'M' -> text.next();
            default -> {}
        }
        return new Requirement(Optional.empty());
    }

    private void readParameterCounts() {
        while (!text.skip('l')) {
            if (!text.skip('z')) {
                text.index();
            }
        }
        pushSignature();
    }

    private void pushSignature() {
        stack.popAll(Requirement.class);
        stack.push(Mark.SIGNATURE);
    }

    private void readConformance() {
        char kind = text.next();
        if (kind == 'P' || kind == 'p') {
            popProtocol();
            stack.push(Mark.CONFORMANCE_NAME);
            return;
        }
        if (kind == 'C') {
            stack.popList(() -> stack.pop(Mark.class));
            if (!stack.popIf(Mark.CONFORMANCE_NAME)) {
                popContext();
                popProtocol();
            }
        } else if (kind != 'O') {
            text.index();
            popProtocol();
        }
        if (kind != 'I') {
            stack.popType();
        }
        if (kind != 'C' && kind != 'D') {
            stack.pop(Mark.CONFORMANCE);
        }
        stack.push(Mark.CONFORMANCE);
    }
}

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
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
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

    private final MangledText text;
    private final Iterator<Operand> references;
    private final Operands stack = new Operands();
    private final GenericOperators generics;
    private final List<SwiftName> protocolsInText = new ArrayList<>();

    private Demangler(String text, List<Operand> references) {
        this.text = new MangledText(text);
        this.references = references.iterator();
        this.generics = new GenericOperators(this.text, stack);
    }

    /** {@code protocolInText} is given each protocol of an existential that the name spells out, and does not refer to. */
    static SwiftType type(String mangled, List<Operand> references, Consumer<SwiftName> protocolInText) {
        Demangler demangler = new Demangler(mangled, references);
        SwiftType type = demangler.readAll(read -> read.stack.popType());
        if (!type.equals(NOT_UNDERSTOOD)) {
            demangler.protocolsInText.forEach(protocolInText);
        }
        return type;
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
                read -> symbol.endsWith("Mp") ? SwiftType.Nominal.of(read.stack.popProtocol()) : read.stack.popType());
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
            case 'B' -> stack.pushType(StandardNames.builtin(text));
            case 'y' -> stack.push(Mark.EMPTY_LIST);
            case '_' -> stack.push(Mark.FIRST_ELEMENT);
            case 'd' -> stack.push(Mark.VARIADIC);
            case 't' -> stack.pushType(new SwiftType.Tuple(stack.popList(stack::popElement)));
            case 'c' -> pushFunction(SwiftType.Convention.SWIFT);
            case 'K' -> stack.push(new Annotation("throws", true));
            case 'Y' -> readAnnotation();
            case 'z' -> stack.pushDecorated("inout ");
            case 'h' -> stack.pushDecorated("borrowing ");
            case 'n' -> stack.pushDecorated("consuming ");
            case 'p' -> pushExistential(null, false);
            case 'm' -> stack.pushType(new SwiftType.Metatype(stack.popType(), false));
            case 'X' -> readSpecialType();
            case 'x' -> stack.pushType(new SwiftType.Parameter(0, 0));
            case 'q' -> stack.pushType(generics.readParameter());
            case 'Q' -> generics.readDependentType();
            case '$' -> stack.pushType(new SwiftType.Count(text.skip('n') ? -text.index() : text.index()));
            case 'R' -> stack.push(generics.readRequirement());
            case 'r' -> generics.readParameterCounts();
            case 'l' -> generics.pushSignature();
            case 'H' -> generics.readConformance();
            case 'g' -> {
                text.index();
                stack.pop(Mark.CONFORMANCE);
                stack.push(Mark.RETROACTIVE_CONFORMANCE);
            }
            default -> throw new MangledText.NotUnderstood();
        }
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
                stack.pushType(type);
            }
        }
    }

    private void pushNominal(SwiftName.Kind kind) {
        stack.pushSubstitutable(new Operands.Type(SwiftType.Nominal.of(stack.popName(kind))));
    }

    private void readExtension() {
        stack.popIf(Mark.SIGNATURE);
        String module = stack.popContext().module();
        stack.push(new Context(module, stack.popContext().path()));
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
        List<List<SwiftType>> levels = stack.popArguments();
        SwiftType base = stack.popType();
        return base instanceof SwiftType.Nominal(SwiftName name, var _) ? new SwiftType.Nominal(name, levels) : base;
    }

    private void pushFunction(SwiftType.Convention convention) {
        boolean sending = stack.popIf(Mark.SENDING_RESULT);
        Map<Boolean, List<String>> isEffect = stack.popAll(Annotation.class).stream()
                .collect(Collectors.partitioningBy(
                        Annotation::isEffect, Collectors.mapping(Annotation::word, Collectors.toList())));
        SwiftType parameters = stack.popIf(Mark.EMPTY_LIST) ? SwiftType.Tuple.VOID : stack.popType();
        SwiftType result = stack.popIf(Mark.EMPTY_LIST) ? SwiftType.Tuple.VOID : stack.popType();
        stack.pushType(new SwiftType.Function(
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
            case 'i' -> stack.pushDecorated("isolated ");
            case 'u' -> stack.pushDecorated("sending ");
            case 't' -> stack.pushDecorated("_const ");
            default -> throw new MangledText.NotUnderstood();
        }
    }

    private void pushExistential(@Nullable SwiftType superclass, boolean anyObject) {
        stack.pushType(new SwiftType.Existential(
                stack.popList(this::popProtocolOfExistential), superclass, anyObject, List.of()));
    }

    private SwiftName popProtocolOfExistential() {
        boolean inText = stack.hasOnTop(Identifier.class);
        SwiftName protocol = stack.popProtocol();
        if (inText) {
            protocolsInText.add(protocol);
        }
        return protocol;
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
            case 'w' -> stack.pushType(new SwiftType.Unretained(SwiftType.Ownership.WEAK, stack.popType()));
            case 'o' -> stack.pushType(new SwiftType.Unretained(SwiftType.Ownership.UNOWNED, stack.popType()));
            case 'u' -> stack.pushType(new SwiftType.Unretained(SwiftType.Ownership.UNOWNED_UNSAFE, stack.popType()));
            case 'D' -> stack.pushType(stack.popType());
            case 'p' -> stack.pushType(new SwiftType.Metatype(stack.popType(), true));
            case 'M' -> pushMetatypeOfAnyRepresentation(false);
            case 'm' -> pushMetatypeOfAnyRepresentation(true);
            case 'l' -> pushExistential(null, true);
            case 'c' -> pushExistential(stack.popType(), false);
            case 'P' -> pushConstrainedExistential();
            case 'j' -> {
                List<SwiftType> arguments = stack.popTypes();
                // The shape's parameters are bound as those of a generic type are.
                stack.pushType(stack.pop(Shape.class)
                        .existential()
                        .in(new SwiftType.Nominal(SwiftType.OPTIONAL, List.of(arguments))));
            }
            default -> throw new MangledText.NotUnderstood();
        }
    }

    private void pushMetatypeOfAnyRepresentation(boolean existential) {
        text.next();
        stack.pushType(new SwiftType.Metatype(stack.popType(), existential));
    }

    /** The compiler writes the shape of such an existential with no references, so its protocols are in text whatever they are. */
    private void pushConstrainedExistential() {
        List<SwiftType> arguments = stack.popList(() -> stack.pop(Requirement.class)).stream()
                .flatMap(requirement -> requirement.sameType().stream())
                .toList();
        if (!(stack.popType() instanceof SwiftType.Existential any)) {
            throw new MangledText.NotUnderstood();
        }
        protocolsInText.clear();
        stack.pushType(new SwiftType.Existential(any.protocols(), any.superclass(), any.anyObject(), arguments));
    }
}

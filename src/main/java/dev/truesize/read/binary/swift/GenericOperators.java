package dev.truesize.read.binary.swift;

import dev.truesize.model.swift.SwiftType;
import dev.truesize.read.binary.swift.Operands.Identifier;
import dev.truesize.read.binary.swift.Operands.Mark;
import dev.truesize.read.binary.swift.Operands.Requirement;
import java.util.List;
import java.util.Optional;

/** The operators of a mangled name that are about generics: parameters, associated types, signatures and conformances. */
final class GenericOperators {
    private static final int MAX_ASSOCIATED_PATH = 8;

    private final MangledText text;
    private final Operands stack;

    GenericOperators(MangledText text, Operands stack) {
        this.text = text;
        this.stack = stack;
    }

    SwiftType readParameter() {
        if (text.skip('z') || text.skip('s')) {
            return new SwiftType.Parameter(0, 0);
        }
        return text.skip('d')
                ? new SwiftType.Parameter(text.index() + 1, text.index())
                : new SwiftType.Parameter(0, text.index() + 1);
    }

    void readDependentType() {
        switch (text.next()) {
            case 'z' -> pushAssociated(List.of(popAssociatedName()), new SwiftType.Parameter(0, 0));
            case 'Z' -> pushAssociated(stack.popList(this::popAssociatedName), new SwiftType.Parameter(0, 0));
            case 'y' -> pushAssociated(List.of(popAssociatedName()), readParameter());
            case 'Y' -> pushAssociated(stack.popList(this::popAssociatedName), readParameter());
            case 'x', 'a' -> pushAssociated(List.of(popAssociatedName()), stack.popType());
            case 'X' -> pushAssociated(stack.popList(this::popAssociatedName), stack.popType());
            case 'p' -> {
                stack.popType();
                stack.pushDecorated("repeat each ");
            }
            case 'P' ->
                stack.pushType(
                        new SwiftType.Decorated("Pack", new SwiftType.Tuple(stack.popList(stack::popElement)), ""));
            case 'o' -> {
                text.index();
                stack.popArguments();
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
    Requirement readRequirement() {
        char kind = "pPQbcCBstTSlmMiIjJ".indexOf(text.peek()) >= 0 ? text.next() : 'R';
        if ("iIjJ".indexOf(kind) >= 0) {
            text.index();
        }
        if ("pctmj".indexOf(kind) >= 0) {
            pushAssociated(List.of(popAssociatedName()), readParameter());
        } else if ("PCTMJ".indexOf(kind) >= 0) {
            pushAssociated(stack.popList(this::popAssociatedName), readParameter());
        } else if ("QBSI".indexOf(kind) < 0) {
            stack.pushType(readParameter());
        }
        stack.popType();
        switch (kind) {
            case 's', 't', 'T', 'S' -> {
                return new Requirement(Optional.of(stack.popType()));
            }
            case 'R', 'p', 'P', 'Q' -> stack.popProtocol();
            case 'b', 'c', 'C', 'B' -> stack.popType();
            case 'l', 'm', 'M' -> text.next();
            default -> {}
        }
        return new Requirement(Optional.empty());
    }

    void readParameterCounts() {
        while (!text.skip('l')) {
            if (!text.skip('z')) {
                text.index();
            }
        }
        pushSignature();
    }

    void pushSignature() {
        stack.popAll(Requirement.class);
        stack.push(Mark.SIGNATURE);
    }

    void readConformance() {
        char kind = text.next();
        if (kind == 'P' || kind == 'p') {
            stack.popProtocol();
            stack.push(Mark.CONFORMANCE_NAME);
            return;
        }
        if (kind == 'C') {
            stack.popList(() -> stack.pop(Mark.class));
            if (!stack.popIf(Mark.CONFORMANCE_NAME)) {
                stack.popContext();
                stack.popProtocol();
            }
        } else if (kind != 'O') {
            text.index();
            stack.popProtocol();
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

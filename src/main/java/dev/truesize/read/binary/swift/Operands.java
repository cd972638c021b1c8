package dev.truesize.read.binary.swift;

import dev.truesize.model.swift.SwiftName;
import dev.truesize.model.swift.SwiftType;
import dev.truesize.read.binary.container.DamageException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The stack of a {@link Demangler}, and the operands that later parts of the name may repeat. It keeps types within their limits. */
final class Operands {
    private final Deque<Entry> stack = new ArrayDeque<>();
    private final List<Entry> substitutions = new ArrayList<>();

    /** Of all that was popped since the last push. */
    private int depth;

    private int parts;

    /** What a part of a mangled name stands for. */
    sealed interface Operand {}

    /** A type, or a protocol. */
    record Type(SwiftType type) implements Operand {}

    /** A name, or a module. */
    record Identifier(String text) implements Operand {}

    /** Where a type is declared: a module, or an extension in one of the type at {@code path}. */
    record Context(String module, List<String> path) implements Operand {}

    /** A word of a function's type, before or after its parameters. */
    record Annotation(String word, boolean isEffect) implements Operand {}

    /** A generic requirement, and the type that it makes another equal to, if it does. */
    record Requirement(Optional<SwiftType> sameType) implements Operand {}

    /** An existential whose arguments follow. */
    record Shape(SwiftType existential) implements Operand {}

    /** Punctuation, and what has no bearing on a type's name or layout. */
    enum Mark implements Operand {
        EMPTY_LIST,
        FIRST_ELEMENT,
        VARIADIC,
        SENDING_RESULT,
        SIGNATURE,
        CONFORMANCE_NAME,
        CONFORMANCE,
        RETROACTIVE_CONFORMANCE
    }

    private record Entry(Operand operand, int depth, int parts) {}

    /** The operand is taken to be made of all that was popped since the last push. */
    void push(Operand operand) {
        push(new Entry(operand, depth + 1, parts + 1));
        depth = 0;
        parts = 0;
    }

    void pushSubstitutable(Operand operand) {
        push(operand);
        substitutions.add(stack.element());
    }

    void pushSubstitution(int index) {
        if (index < 0 || index >= substitutions.size()) {
            throw new MangledText.NotUnderstood();
        }
        push(substitutions.get(index));
    }

    private void push(Entry entry) {
        if (entry.depth() > SwiftType.MAX_DEPTH) {
            throw new DamageException(
                    "a Swift type's name nests more than " + SwiftType.MAX_DEPTH + " deep, which is the limit");
        }
        if (entry.parts() > SwiftType.MAX_PARTS || stack.size() > SwiftType.MAX_PARTS) {
            throw new DamageException("a Swift type's name has more than 10,000 parts, which is the limit");
        }
        stack.push(entry);
    }

    <T extends Operand> Optional<T> popIf(Class<T> kind) {
        return hasOnTop(kind) ? Optional.of(kind.cast(pop())) : Optional.empty();
    }

    boolean popIf(Mark mark) {
        return !stack.isEmpty() && stack.element().operand() == mark && pop() == mark;
    }

    <T extends Operand> T pop(Class<T> kind) {
        return popIf(kind).orElseThrow(MangledText.NotUnderstood::new);
    }

    void pop(Mark mark) {
        if (!popIf(mark)) {
            throw new MangledText.NotUnderstood();
        }
    }

    boolean hasOnTop(Class<? extends Operand> kind) {
        return !stack.isEmpty() && kind.isInstance(stack.element().operand());
    }

    /** All of one kind that are on top, the earliest first. */
    <T extends Operand> List<T> popAll(Class<T> kind) {
        return Stream.generate(() -> popIf(kind))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList()
                .reversed();
    }

    SwiftType popType() {
        return pop(Type.class).type();
    }

    /** A list is {@code y}, or has {@code _} after its first element. */
    <T> List<T> popList(Supplier<T> element) {
        List<T> elements = new ArrayList<>();
        for (boolean done = popIf(Mark.EMPTY_LIST); !done; ) {
            done = popIf(Mark.FIRST_ELEMENT);
            elements.add(element.get());
        }
        return List.copyOf(elements.reversed());
    }

    void pushType(SwiftType type) {
        push(new Operands.Type(type));
    }

    void pushDecorated(String word) {
        pushType(new SwiftType.Decorated(word, popType(), ""));
    }

    SwiftName popName(SwiftName.Kind kind) {
        String own = pop(Identifier.class).text();
        Context context = popContext();
        return new SwiftName(
                kind,
                context.module(),
                Stream.concat(context.path().stream(), Stream.of(own)).toList(),
                0);
    }

    Context popContext() {
        return switch (pop(Operand.class)) {
            case Context context -> context;
            case Identifier(String module) -> new Context(module, List.of());
            case Operands.Type(SwiftType.Nominal(SwiftName name, var _)) -> new Context(name.module(), name.path());
            default -> throw new MangledText.NotUnderstood();
        };
    }

    SwiftName popProtocol() {
        Optional<Operands.Type> named = popIf(Operands.Type.class);
        if (named.isEmpty()) {
            return popName(SwiftName.Kind.PROTOCOL);
        }
        if (named.get().type() instanceof SwiftType.Nominal(SwiftName name, var _)) {
            return name;
        }
        throw new MangledText.NotUnderstood();
    }

    List<List<SwiftType>> popArguments() {
        List<List<SwiftType>> levels = new ArrayList<>();
        do {
            levels.addFirst(popTypes());
        } while (popIf(Mark.FIRST_ELEMENT));
        pop(Mark.EMPTY_LIST);
        return List.copyOf(levels);
    }

    List<SwiftType> popTypes() {
        while (popIf(Mark.RETROACTIVE_CONFORMANCE)) {
            // Which module declares a conformance changes neither a name nor a layout.
        }
        return popAll(Operands.Type.class).stream().map(Operands.Type::type).toList();
    }

    SwiftType.Element popElement() {
        boolean variadic = popIf(Mark.VARIADIC);
        String label = popIf(Identifier.class).map(Identifier::text).orElse(null);
        SwiftType type = popType();
        return new SwiftType.Element(label, variadic ? new SwiftType.Decorated("", type, "...") : type);
    }

    boolean isEmpty() {
        return stack.isEmpty();
    }

    private Operand pop() {
        Entry entry = stack.pop();
        depth = Math.max(depth, entry.depth());
        parts += entry.parts();
        return entry.operand();
    }
}

package dev.truesize.read.jvm.code;

import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** The operand stack and the local variables before an instruction. A {@code long} or a {@code double} takes two slots of the stack. */
final class Frame {
    /** Code that feeds a value to itself twice doubles the tree at each step. */
    static final int MAX_NODES = 1000;

    private static final Set<String> REPLACEABLE = Set.of(
            Linker.class.descriptorString(), SymbolLookup.class.descriptorString(), Arena.class.descriptorString());

    private final List<Expression> stack;
    private final List<Expression> locals;

    Frame(int maxLocals) {
        this(List.of(), Collections.nCopies(maxLocals, Expression.unknown()));
    }

    private Frame(List<Expression> stack, List<Expression> locals) {
        this.stack = new ArrayList<>(stack);
        this.locals = new ArrayList<>(locals);
    }

    Frame copy() {
        return new Frame(stack, locals);
    }

    /** The frame in which an exception handler starts. */
    Frame caught() {
        return new Frame(List.of(Expression.unknown()), locals);
    }

    Expression local(int slot) {
        return locals.get(slot);
    }

    void store(int slot, Expression value) {
        locals.set(slot, value);
    }

    static Expression typed(Expression value, ClassDesc type) {
        return REPLACEABLE.contains(type.descriptorString()) ? new Expression.Replaceable(type, value) : value;
    }

    void push(Expression value, ClassDesc type) {
        push(typed(value, type), TypeKind.from(type));
    }

    void push(Expression value, TypeKind kind) {
        stack.addAll(Collections.nCopies(
                kind.slotSize(), value.size() > MAX_NODES ? Expression.unknownFrom(List.of(value)) : value));
    }

    Expression pop(TypeKind kind) {
        return popSlots(kind.slotSize()).getFirst();
    }

    /** The values of these types, which lie on the stack with the last on top. */
    List<Expression> pop(List<ClassDesc> types) {
        List<Expression> values = new ArrayList<>();
        types.reversed().forEach(type -> values.addFirst(pop(TypeKind.from(type))));
        return values;
    }

    List<Expression> popSlots(int count) {
        List<Expression> top = stack.subList(stack.size() - count, stack.size());
        List<Expression> popped = List.copyOf(top);
        top.clear();
        return popped;
    }

    /** Does one of the instructions that pop, copy or swap slots. */
    void shuffle(Opcode opcode) {
        switch (opcode) {
            case POP -> popSlots(1);
            case POP2 -> popSlots(2);
            case DUP -> duplicate(1, 0);
            case DUP_X1 -> duplicate(1, 1);
            case DUP_X2 -> duplicate(1, 2);
            case DUP2 -> duplicate(2, 0);
            case DUP2_X1 -> duplicate(2, 1);
            case DUP2_X2 -> duplicate(2, 2);
            case SWAP -> stack.addAll(popSlots(2).reversed());
            default -> throw new IllegalArgumentException(opcode + " is no instruction of the stack");
        }
    }

    private void duplicate(int slots, int below) {
        stack.addAll(stack.size() - slots - below, List.copyOf(stack.subList(stack.size() - slots, stack.size())));
    }

    /** Every reference to an object sees what is done to it. */
    void replace(Expression object, Expression changed) {
        Collections.replaceAll(stack, object, changed);
        Collections.replaceAll(locals, object, changed);
    }

    /** Forgets each value in which another path to the instruction differs. Returns true if that changed anything. */
    boolean merge(Frame other) {
        boolean stackChanged = merge(stack, other.stack);
        return merge(locals, other.locals) || stackChanged;
    }

    private static boolean merge(List<Expression> own, List<Expression> others) {
        boolean changed = false;
        for (int i = 0; i < own.size(); i++) {
            Expression one = own.get(i);
            if (!one.equals(others.get(i))) {
                Expression unknown = Expression.unknownFrom(List.of(one, others.get(i)));
                Expression merged = one instanceof Expression.Replaceable replaceable
                        ? typed(unknown, replaceable.type())
                        : unknown;
                changed |= !merged.equals(own.set(i, merged));
            }
        }
        return changed;
    }
}

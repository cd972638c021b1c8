package dev.truesize.read.jvm.code;

import java.lang.classfile.Attributes;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.DiscontinuedInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.MonitorInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Follows the values of one method to its calls and to the fields that it sets: a forward data-flow analysis. */
public final class Flow {
    private static final int MAX_ARRAY_LENGTH = 256;

    /** For code whose every branch may be taken. */
    public static final Function<Expression, Optional<Object>> NO_CONDITION_KNOWN = _ -> Optional.empty();

    private final Function<Expression, Optional<Object>> conditions;
    private final List<Instruction> instructions = new ArrayList<>();
    private final Map<Label, Integer> labels = new HashMap<>();
    private final List<ExceptionCatch> handlers = new ArrayList<>();
    private final Map<Integer, Frame> frames = new HashMap<>();
    private final TreeSet<Integer> pending = new TreeSet<>();
    private final Map<Integer, Invocation> invocations = new TreeMap<>();
    private final Map<MemberRef, Expression> stores = new LinkedHashMap<>();

    /**
     * A call that the method makes.
     *
     * @param position counts the method's instructions
     * @param isDeferred whether it is the body of a lambda, which runs later if at all
     */
    public record Invocation(int position, Expression.Call call, boolean isDeferred) {}

    private Flow(Function<Expression, Optional<Object>> conditions) {
        this.conditions = conditions;
    }

    public static Flow of(MethodModel method) {
        return of(method, NO_CONDITION_KNOWN);
    }

    /** {@code conditions} gives what values it can, and a branch that they rule out is not followed. */
    public static Flow of(MethodModel method, Function<Expression, Optional<Object>> conditions) {
        Flow flow = new Flow(conditions);
        method.findAttribute(Attributes.code()).ifPresent(code -> flow.run(method, code));
        return flow;
    }

    public List<Invocation> invocations() {
        return List.copyOf(invocations.values());
    }

    /** What the method stores in static fields. */
    public Map<MemberRef, Expression> stores() {
        return Collections.unmodifiableMap(stores);
    }

    private void run(MethodModel method, CodeAttribute code) {
        for (CodeElement element : code) {
            switch (element) {
                case Instruction instruction -> instructions.add(instruction);
                case LabelTarget target -> labels.put(target.label(), instructions.size());
                case ExceptionCatch handler -> handlers.add(handler);
                default -> {}
            }
        }
        reach(0, entry(method, code));
        while (!pending.isEmpty()) {
            int position = pending.removeFirst();
            Frame frame = Objects.requireNonNull(frames.get(position)).copy();
            handlers.stream()
                    .filter(handler ->
                            positionOf(handler.tryStart()) <= position && position < positionOf(handler.tryEnd()))
                    .forEach(handler -> reach(positionOf(handler.handler()), frame.caught()));
            step(position, frame).forEach(next -> reach(next, frame));
        }
    }

    private static Frame entry(MethodModel method, CodeAttribute code) {
        Frame frame = new Frame(code.maxLocals());
        List<ClassDesc> types = new ArrayList<>(method.methodTypeSymbol().parameterList());
        if (!method.flags().has(AccessFlag.STATIC)) {
            types.addFirst(ConstantDescs.CD_Object);
        }
        for (int index = 0, slot = 0; index < types.size(); index++) {
            frame.store(slot, Frame.typed(new Expression.Parameter(index), types.get(index)));
            slot += TypeKind.from(types.get(index)).slotSize();
        }
        return frame;
    }

    private int positionOf(Label label) {
        return labels.getOrDefault(label, instructions.size());
    }

    private void reach(int position, Frame frame) {
        Frame known = frames.putIfAbsent(position, frame.copy());
        if (known == null || known.merge(frame)) {
            pending.add(position);
        }
    }

    /** Does an instruction, and returns the positions of those that can follow it. */
    private List<Integer> step(int position, Frame frame) {
        return switch (instructions.get(position)) {
            case BranchInstruction branch -> branch(branch, position, frame);
            case TableSwitchInstruction table -> jumps(table.defaultTarget(), table.cases(), frame);
            case LookupSwitchInstruction table -> jumps(table.defaultTarget(), table.cases(), frame);
            case ReturnInstruction _, ThrowInstruction _, DiscontinuedInstruction.RetInstruction _ -> List.of();
            case DiscontinuedInstruction.JsrInstruction subroutine -> {
                reach(position + 1, frame);
                frame.push(Expression.unknown(), TypeKind.REFERENCE);
                yield List.of(positionOf(subroutine.target()));
            }
            case Instruction other -> {
                compute(other, position, frame);
                yield List.of(position + 1);
            }
        };
    }

    private List<Integer> jumps(Label otherwise, List<SwitchCase> cases, Frame frame) {
        if (conditions.apply(frame.pop(TypeKind.INT)).orElse(null) instanceof Integer key) {
            return List.of(positionOf(cases.stream()
                    .filter(one -> one.caseValue() == key)
                    .map(SwitchCase::target)
                    .findFirst()
                    .orElse(otherwise)));
        }
        return Stream.concat(Stream.of(otherwise), cases.stream().map(SwitchCase::target))
                .map(this::positionOf)
                .toList();
    }

    private List<Integer> branch(BranchInstruction branch, int position, Frame frame) {
        Expression zero = new Expression.Constant(0);
        Optional<Boolean> jumps =
                switch (branch.opcode()) {
                    case GOTO, GOTO_W -> Optional.of(true);
                    case IFEQ -> areEqual(List.of(frame.pop(TypeKind.INT), zero));
                    case IFNE ->
                        areEqual(List.of(frame.pop(TypeKind.INT), zero)).map(equal -> !equal);
                    case IF_ICMPEQ, IF_ACMPEQ -> areEqual(frame.popSlots(2));
                    case IF_ICMPNE, IF_ACMPNE -> areEqual(frame.popSlots(2)).map(equal -> !equal);
                    case IF_ICMPLT, IF_ICMPGE, IF_ICMPGT, IF_ICMPLE -> {
                        frame.popSlots(2);
                        yield Optional.empty();
                    }
                    default -> {
                        frame.popSlots(1);
                        yield Optional.empty();
                    }
                };
        int target = positionOf(branch.target());
        return jumps.map(taken -> List.of(taken ? target : position + 1)).orElse(List.of(target, position + 1));
    }

    private Optional<Boolean> areEqual(List<Expression> pair) {
        return conditions
                .apply(pair.getFirst())
                .flatMap(one -> conditions.apply(pair.getLast()).map(one::equals));
    }

    private void compute(Instruction instruction, int position, Frame frame) {
        switch (instruction) {
            case ConstantInstruction constant ->
                frame.push(new Expression.Constant(constant.constantValue()), constant.typeKind());
            case LoadInstruction load -> frame.push(frame.local(load.slot()), load.typeKind());
            case StoreInstruction store -> frame.store(store.slot(), frame.pop(store.typeKind()));
            case IncrementInstruction increment ->
                frame.store(increment.slot(), Expression.unknownFrom(List.of(frame.local(increment.slot()))));
            case StackInstruction shuffle -> frame.shuffle(shuffle.opcode());
            case FieldInstruction field -> access(field, frame);
            case InvokeInstruction call -> invoke(call, position, frame);
            case InvokeDynamicInstruction call -> invokeDynamic(call, position, frame);
            case NewReferenceArrayInstruction array ->
                frame.push(allocate(array, position, frame.pop(TypeKind.INT)), TypeKind.REFERENCE);
            case ArrayStoreInstruction store -> storeElement(frame.pop(store.typeKind()), frame);
            case TypeCheckInstruction check when check.opcode() == Opcode.CHECKCAST -> {}
            case TypeCheckInstruction _, NewPrimitiveArrayInstruction _ -> opaque(1, TypeKind.INT, frame);
            case NewObjectInstruction _ -> opaque(0, TypeKind.REFERENCE, frame);
            case NewMultiArrayInstruction array -> opaque(array.dimensions(), TypeKind.REFERENCE, frame);
            case ArrayLoadInstruction load -> opaque(2, load.typeKind(), frame);
            case ConvertInstruction convert -> opaque(convert.fromType().slotSize(), convert.toType(), frame);
            case OperatorInstruction operator -> operate(operator, frame);
            case MonitorInstruction _ -> frame.popSlots(1);
            default -> {}
        }
    }

    private static void opaque(int slots, TypeKind result, Frame frame) {
        frame.push(Expression.unknownFrom(frame.popSlots(slots)), result);
    }

    private static void operate(OperatorInstruction operator, Frame frame) {
        TypeKind kind = operator.typeKind();
        switch (operator.opcode()) {
            case ARRAYLENGTH -> opaque(1, TypeKind.INT, frame);
            case INEG, LNEG, FNEG, DNEG -> opaque(kind.slotSize(), kind, frame);
            case LCMP, DCMPG, DCMPL -> opaque(4, TypeKind.INT, frame);
            case FCMPG, FCMPL -> opaque(2, TypeKind.INT, frame);
            case LSHL, LSHR, LUSHR -> opaque(3, kind, frame);
            default -> opaque(2 * kind.slotSize(), kind, frame);
        }
    }

    private void access(FieldInstruction access, Frame frame) {
        MemberRef field = MemberRef.of(access.field());
        TypeKind kind = TypeKind.from(access.typeSymbol());
        switch (access.opcode()) {
            case GETSTATIC -> frame.push(new Expression.Field(field, List.of()), access.typeSymbol());
            case GETFIELD -> frame.push(new Expression.Field(field, frame.popSlots(1)), access.typeSymbol());
            case PUTSTATIC ->
                stores.merge(field, frame.pop(kind), (one, other) -> one.equals(other) ? one : Expression.unknown());
            default -> frame.popSlots(kind.slotSize() + 1);
        }
    }

    private static Expression allocate(NewReferenceArrayInstruction array, int position, Expression length) {
        return length instanceof Expression.Constant(Integer count) && count >= 0 && count <= MAX_ARRAY_LENGTH
                ? new Expression.Array(
                        array.componentType().asSymbol(), position, Collections.nCopies(count, Expression.unknown()))
                : Expression.unknownFrom(List.of(length));
    }

    private static void storeElement(Expression value, Frame frame) {
        Expression index = frame.pop(TypeKind.INT);
        Expression changed = frame.pop(TypeKind.REFERENCE);
        if (changed instanceof Expression.Array array
                && index instanceof Expression.Constant(Integer at)
                && at >= 0
                && at < array.operands().size()
                && array.size() < Frame.MAX_NODES) {
            List<Expression> elements = new ArrayList<>(array.operands());
            elements.set(at, value);
            frame.replace(array, new Expression.Array(array.component(), array.position(), elements));
        } else if (!(changed instanceof Expression.Unknown)) {
            frame.replace(changed, Expression.unknownFrom(List.of(changed, index, value)));
        }
    }

    private void invoke(InvokeInstruction instruction, int position, Frame frame) {
        MemberRef method = MemberRef.of(instruction.method());
        boolean isStatic = instruction.opcode() == Opcode.INVOKESTATIC;
        List<ClassDesc> types = new ArrayList<>(instruction.typeSymbol().parameterList());
        if (!isStatic) {
            types.addFirst(instruction.owner().asSymbol());
        }
        Expression.Call call = new Expression.Call(method, isStatic, frame.pop(types));
        for (int i = 0; i < types.size(); i++) {
            if (Mutation.mayChange(method, call.operands().get(i), types.get(i))) {
                frame.replace(call.operands().get(i), Expression.unknownFrom(call.operands()));
            }
        }
        invocations.put(position, new Invocation(position, call, false));
        if (method.owner().equals(Optional.class.getName())
                && Set.of("map", "flatMap", "ifPresent").contains(method.name())
                && call.operands().getLast() instanceof Expression.Lambda(int lambda)) {
            invocations.computeIfPresent(
                    lambda, (_, body) -> appliedToContent(body, call.operands().getFirst()));
        }
        frame.push(call, instruction.typeSymbol().returnType());
    }

    /** In {@code lookup.find(name).map(address -> ...)}, the lambda runs at once, and its parameter is known. */
    private static Invocation appliedToContent(Invocation lambda, Expression optional) {
        List<Expression> operands = new ArrayList<>(lambda.call().operands());
        MemberRef get = new MemberRef(Optional.class.getName(), "get", "()" + Object.class.descriptorString());
        operands.set(operands.size() - 1, new Expression.Call(get, false, List.of(optional)));
        return new Invocation(
                lambda.position(),
                new Expression.Call(lambda.call().method(), lambda.call().isStatic(), operands),
                false);
    }

    private void invokeDynamic(InvokeDynamicInstruction instruction, int position, Frame frame) {
        List<ClassDesc> types = instruction.typeSymbol().parameterList();
        List<Expression> captured = frame.pop(types);
        List<ConstantDesc> constants = instruction.bootstrapArgs();
        MemberRef bootstrap = MemberRef.of(instruction.bootstrapMethod());
        Expression result = Expression.unknownFrom(captured);
        if (bootstrap.owner().equals("java.lang.invoke.LambdaMetafactory")
                && constants.get(1) instanceof DirectMethodHandleDesc body) {
            // The operands that a lambda does not capture are its own parameters.
            List<Expression> operands = IntStream.range(0, body.invocationType().parameterCount())
                    .mapToObj(i -> i < captured.size() ? captured.get(i) : Expression.unknown())
                    .collect(Collectors.toCollection(ArrayList::new));
            if (body.kind() == DirectMethodHandleDesc.Kind.CONSTRUCTOR) {
                operands.addFirst(Expression.unknown());
            }
            boolean isStatic = body.kind() == DirectMethodHandleDesc.Kind.STATIC
                    || body.kind() == DirectMethodHandleDesc.Kind.INTERFACE_STATIC;
            invocations.put(
                    position,
                    new Invocation(position, new Expression.Call(MemberRef.of(body), isStatic, operands), true));
            result = new Expression.Lambda(position);
        } else if (bootstrap.is("java.lang.invoke.StringConcatFactory", "makeConcatWithConstants")
                && constants.size() == 1
                && !types.contains(ConstantDescs.CD_char)
                && !types.contains(ConstantDescs.CD_boolean)) {
            result = concatenation(constants.getFirst().toString(), captured);
        }
        frame.push(result, instruction.typeSymbol().returnType());
    }

    /** In a recipe, the character U+0001 stands for the next argument. */
    private static Expression concatenation(String recipe, List<Expression> arguments) {
        List<Expression> parts = new ArrayList<>();
        Iterator<Expression> rest = arguments.iterator();
        for (String literal : recipe.split("\u0001", -1)) {
            parts.add(new Expression.Constant(literal));
            if (rest.hasNext()) {
                parts.add(rest.next());
            }
        }
        return new Expression.Concatenation(parts);
    }
}

package dev.truesize.check.calls;

import static java.util.stream.Collectors.joining;

import dev.truesize.check.calls.Call.Form;
import dev.truesize.check.calls.Call.Role;
import dev.truesize.check.calls.Call.ValueType;
import java.lang.foreign.AddressLayout;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SequenceLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Each handle has a class of its own, as the JDK refuses some. */
@SuppressWarnings("restricted")
record FfmBinder() implements Binder {
    @Override
    public List<Role> roles() {
        return List.of(Role.values());
    }

    @Override
    public List<Form> forms() {
        return List.of(Form.values());
    }

    @Override
    public List<Path> jars() {
        return List.of();
    }

    @Override
    public Primitive rightFor(CNumber c, Form form, boolean javaGives) {
        return switch (c) {
            case BOOL -> Primitive.BOOLEAN;
            case U16 -> Primitive.CHAR;
            default -> Binder.super.rightFor(c, form, javaGives);
        };
    }

    @Override
    public String source(List<Call> calls, Path library) {
        return """
                import static java.lang.foreign.ValueLayout.*;
                import java.lang.foreign.*;
                import java.lang.invoke.MethodHandle;
                import java.util.*;
                @SuppressWarnings("restricted") public class Api {
                    static MethodHandle link(String name, FunctionDescriptor type, Linker.Option... options) {
                        MemorySegment symbol = SymbolLookup.libraryLookup(java.nio.file.Path.of("%s"), Arena.global()).findOrThrow(name);
                        return Linker.nativeLinker().downcallHandle(symbol, type, options);
                    }
                    static MemoryLayout struct(MemoryLayout... members) {
                        List<MemoryLayout> padded = new ArrayList<>();
                        long end = 0, align = 1;
                        for (int i = 0; i <= members.length; i++) {
                            long wanted = i < members.length ? members[i].byteSize() : align;
                            long gap = Math.floorMod(-end, wanted);
                            if (gap > 0) padded.add(MemoryLayout.paddingLayout(gap));
                            if (i < members.length) padded.add(members[i].withName("m" + i));
                            end += gap + wanted;
                            align = Math.max(align, wanted);
                        }
                        return MemoryLayout.structLayout(padded.toArray(MemoryLayout[]::new));
                    }
                %s}
                """.formatted(library, calls.stream().map(FfmBinder::holder).collect(joining()));
    }

    private static String holder(Call call) {
        String fillers =
                call.fillers().stream().map(filler -> "JAVA_" + filler.stored).collect(joining(", "));
        String value = layout(call.java());
        String descriptor =
                switch (call.role()) {
                    case RESULT -> "of(%s, %s)".formatted(value, fillers);
                    case CALLBACK_ARGUMENT, CALLBACK_RESULT -> "ofVoid(%s, ADDRESS)".formatted(fillers);
                    case ARGUMENT, VARIADIC, VARIADIC_AS_FIXED -> "ofVoid(%s, %s)".formatted(fillers, value);
                };
        String callback = "public static final FunctionDescriptor callback%s = FunctionDescriptor.%s(%s);"
                .formatted(call.number(), call.role() == Role.CALLBACK_RESULT ? "of" : "ofVoid", value);
        return """
                public static class F%s {
                    public static final FunctionDescriptor TYPE = FunctionDescriptor.%s;
                    public static final MethodHandle HANDLE = link("%s", TYPE%s);
                    %s
                }
                """.formatted(
                call.number(),
                descriptor,
                call.name(),
                call.role() == Role.VARIADIC
                        ? ", Linker.Option.firstVariadicArg(" + call.fillers().size() + ")"
                        : "",
                call.role().isCallback() ? callback : "");
    }

    private static String layout(ValueType<Primitive> type) {
        String struct = type.members().stream().map(member -> "JAVA_" + member).collect(joining(", ", "struct(", ")"));
        return switch (type.form()) {
            case VALUE -> "JAVA_" + type.first();
            case ARRAY ->
                "ADDRESS.withTargetLayout(MemoryLayout.sequenceLayout(%s, JAVA_%s))"
                        .formatted(type.members().size(), type.first());
            case STRUCT -> struct;
            case STRUCT_POINTER -> "ADDRESS.withTargetLayout(" + struct + ")";
        };
    }

    @Override
    public List<Object> call(ClassLoader loader, Call call, List<Object> boxed) throws Throwable {
        Class<?> holder = Class.forName("Api$F" + call.number(), true, loader);
        FunctionDescriptor type = (FunctionDescriptor) holder.getField("TYPE").get(null);
        MethodHandle handle = (MethodHandle) holder.getField("HANDLE").get(null);
        List<Object> arguments = new ArrayList<>(
                call.fillers().stream().map(filler -> filler.stored.box(9)).toList());
        List<Object> received = new ArrayList<>();
        try (Arena arena = Arena.ofConfined()) {
            if (call.role() == Role.RESULT && call.java().form() == Form.STRUCT) {
                arguments.addFirst(arena);
                MemorySegment struct = (MemorySegment) handle.invokeWithArguments(arguments);
                return IntStream.range(0, call.java().members().size())
                        .mapToObj(i ->
                                member(type.returnLayout().orElseThrow(), i).get(struct, 0L))
                        .toList();
            }
            if (call.role() == Role.RESULT) {
                return List.of(handle.invokeWithArguments(arguments));
            }
            if (call.role().isCallback()) {
                FunctionDescriptor callback = (FunctionDescriptor)
                        holder.getField("callback" + call.number()).get(null);
                MethodHandle target = call.role().javaGives()
                        ? MethodHandles.constant(Object.class, boxed.getFirst())
                        : MethodHandles.publicLookup()
                                .findVirtual(Consumer.class, "accept", MethodType.methodType(void.class, Object.class))
                                .bindTo((Consumer<Object>) received::add);
                arguments.add(
                        Linker.nativeLinker().upcallStub(target.asType(callback.toMethodType()), callback, arena));
            } else {
                arguments.add(
                        call.java().form() == Form.VALUE
                                ? boxed.getFirst()
                                : store(boxed, type.argumentLayouts().getLast(), arena));
            }
            handle.invokeWithArguments(arguments);
        }
        return received;
    }

    private static MemorySegment store(List<Object> boxed, MemoryLayout passed, Arena arena) {
        MemoryLayout layout =
                passed instanceof AddressLayout address ? address.targetLayout().orElseThrow() : passed;
        MemorySegment memory = arena.allocate(layout);
        for (int i = 0; i < boxed.size(); i++) {
            member(layout, i).set(memory, 0L, boxed.get(i));
        }
        return memory;
    }

    private static VarHandle member(MemoryLayout layout, int index) {
        return layout.varHandle(
                layout instanceof SequenceLayout
                        ? PathElement.sequenceElement(index)
                        : PathElement.groupElement("m" + index));
    }
}

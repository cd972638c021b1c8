package dev.truesize.read.heap;

import static java.util.Objects.requireNonNull;

import dev.truesize.heap.HeapRecording;
import dev.truesize.model.Location;
import dev.truesize.read.binary.dwarf.DebugCode;
import dev.truesize.read.binary.dwarf.DebugType;
import dev.truesize.read.binary.dwarf.Frame;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns return addresses into the functions that were running, inlined ones included. */
final class Stacks {
    private final Images images;
    private final SourceFiles sources;
    private final IdentityHashMap<Frame, CallReading> readings = new IdentityHashMap<>();

    private final IdentityHashMap<Frame, List<CallReading>> lostCalls = new IdentityHashMap<>();

    /** A function on the way from the allocator to the program. */
    sealed interface Caller {}

    /** One that debug information describes. {@code hasLeft} if it ended in a tail call, or ran another's code. */
    record Described(Frame frame, LoadedImage image, boolean hasLeft) implements Caller {
        /** Whether the function takes a size and gives untyped memory, as {@code xmalloc} does, or stores it in a {@code void **}. */
        boolean isWrapper() {
            List<DebugType> parameters = frame.variables().stream()
                    .filter(Frame.Variable::isParameter)
                    .map(Frame.Variable::type)
                    .toList();
            boolean givesBytes = frame.result()
                    .flatMap(DebugType::target)
                    .filter(type -> type.isNumber() && type.size() == 1)
                    .isPresent();
            return parameters.stream().anyMatch(DebugType::isInteger)
                    && ((givesBytes && parameters.size() == 1)
                            || Stream.concat(
                                            frame.result().stream(),
                                            parameters.stream().flatMap(type -> type.target().stream()))
                                    .anyMatch(DebugType::isVoidPointer));
        }

        boolean isInSystemHeader() {
            return new Location(frame.file().toString(), 0).isInSystemHeader();
        }
    }

    record Undescribed(LoadedImage image, long address) implements Caller {}

    Stacks(Images images, SourceFiles sources) {
        this.images = images;
        this.sources = sources;
    }

    /** From the innermost, without {@code operator new}. Each address is looked up only when the stream reaches it. */
    Stream<Caller> callers(List<HeapRecording.ReturnAddress> stack) {
        return IntStream.range(0, stack.size())
                .takeWhile(depth -> stack.get(depth).image() != null)
                .boxed()
                .flatMap(depth -> foldedInto(stack, depth)
                        .map(Stream::of)
                        .orElseGet(() -> callers(
                                stack.get(depth),
                                depth == 0
                                        ? List.of()
                                        : callAt(stack.get(depth - 1)).frames(),
                                depth == 0)));
    }

    /** The function that was really called, if a frame's code and source are those of an identical one. */
    private Optional<Caller> foldedInto(List<HeapRecording.ReturnAddress> stack, int depth) {
        List<Frame> frames = callAt(stack.get(depth)).frames();
        if (frames.isEmpty()
                || depth + 1 == stack.size()
                || stack.get(depth + 1).image() == null) {
            return Optional.empty();
        }
        return callAt(stack.get(depth + 1))
                .callee()
                .filter(callee -> callee.isFolded()
                        && !(callee.function().equals(frames.getLast().function())
                                && callee.result().equals(frames.getLast().result())))
                .map(callee -> new Described(callee, imageOf(stack.get(depth + 1)), true));
    }

    private Stream<Caller> callers(HeapRecording.ReturnAddress at, List<Frame> inner, boolean isInnermost) {
        LoadedImage image = imageOf(at);
        DebugCode.Call call = callAt(at);
        if (call.frames().isEmpty()) {
            return image.isAllocatorAt(at.address()) ? Stream.empty() : Stream.of(new Undescribed(image, at.address()));
        }
        // A callee that is not the next function on the stack has left it. Only one that gives a record says anything.
        Optional<Frame> tailCaller = call.callee()
                .filter(callee -> isInnermost
                        || (!inner.isEmpty() && !inner.getLast().function().equals(callee.function())))
                .filter(callee -> callee.result()
                        .flatMap(DebugType::target)
                        .filter(DebugType::isRecord)
                        .isPresent());
        return Stream.concat(
                tailCaller.stream().map(callee -> new Described(callee, image, true)),
                call.frames().stream().map(frame -> new Described(frame, image, false)));
    }

    private LoadedImage imageOf(HeapRecording.ReturnAddress at) {
        return images.open(requireNonNull(at.image()));
    }

    private DebugCode.Call callAt(HeapRecording.ReturnAddress at) {
        return imageOf(at).callBefore(at.address());
    }

    CallReading read(Described caller) {
        return readings.computeIfAbsent(
                caller.frame(),
                frame -> caller.hasLeft()
                        ? CallReading.ofTailCaller(frame)
                        : CallReading.of(frame, sources, caller.image().file()));
    }

    /** The calls that may have been merged into the one that a function is making. */
    List<CallReading> lostBeside(Described caller) {
        return lostCalls.computeIfAbsent(
                caller.frame(),
                frame -> CallReading.lostBeside(frame, sources, caller.image().file()));
    }

    /** The innermost place that is the program's own, and not in a wrapper. Failing that, the best that the stack has. */
    String label(List<HeapRecording.ReturnAddress> stack) {
        return callers(stack)
                .filter(caller -> switch (caller) {
                    case Described one ->
                        !one.hasLeft()
                                && !one.isInSystemHeader()
                                && !(one.isWrapper() && read(one).passesSize());
                    case Undescribed one -> !one.image().isSystemLibrary();
                })
                .findFirst()
                .or(() -> callers(stack).findFirst())
                .map(caller -> switch (caller) {
                    case Described one ->
                        new Location(
                                        String.valueOf(one.frame().file().getFileName()),
                                        one.frame().place().line()) + " in "
                                + one.frame().function();
                    case Undescribed one -> one.image().describe(one.address());
                })
                .orElse("code that is in no file");
    }
}

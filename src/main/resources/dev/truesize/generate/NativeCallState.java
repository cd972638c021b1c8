// The types of java.lang are imported too, as a generated class may have the name of one.
import java.lang.String;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.foreign.StructLayout;
import java.lang.foreign.ValueLayout;

/**
 * The error codes that a call left behind, saved before the JVM could change them. They mean something only after a call
 * that failed. One state serves any number of calls, on one thread at a time.
 */
public final class NativeCallState {
    private final MemorySegment segment;

    private NativeCallState(MemorySegment segment) {
        this.segment = segment;
    }

    public static NativeCallState allocate(SegmentAllocator allocator) {
        return new NativeCallState(allocator.allocate(Linker.Option.captureStateLayout()));
    }

    /** C's {@code errno}. */
    public int errno() {
        return read("errno");
    }

    /** What {@code GetLastError} would have returned. This throws on any system but Windows. */
    public int getLastError() {
        return read("GetLastError");
    }

    /** What {@code WSAGetLastError} would have returned. This throws on any system but Windows. */
    public int wsaGetLastError() {
        return read("WSAGetLastError");
    }

    /** What a handle that captures takes before the arguments of C. */
    public MemorySegment segment() {
        return segment;
    }

    /** Captures all that this platform has. */
    static Linker.Option option() {
        return Linker.Option.captureCallState(Linker.Option.captureStateLayout().memberLayouts().stream()
                .flatMap(member -> member.name().stream())
                .toArray(String[]::new));
    }

    private int read(String name) {
        StructLayout layout = Linker.Option.captureStateLayout();
        if (layout.memberLayouts().stream()
                .noneMatch(member -> member.name().orElse("").equals(name))) {
            throw NativeMember.missing(name);
        }
        return segment.get(ValueLayout.JAVA_INT, layout.byteOffset(MemoryLayout.PathElement.groupElement(name)));
    }
}

package dev.truesize.witness.live;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.evidence.Figure;
import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Quantity;
import dev.truesize.jextract.objc.AddIvar;
import dev.truesize.jextract.objc.AllocateClassPair;
import dev.truesize.jextract.objc.CreateInstance;
import dev.truesize.jextract.objc.Dispose;
import dev.truesize.jextract.objc.GetClass;
import dev.truesize.jextract.objc.GetInstanceSize;
import dev.truesize.jextract.objc.GetInstanceVariable;
import dev.truesize.jextract.objc.IvarGetOffset;
import dev.truesize.jextract.objc.RegisterClassPair;
import dev.truesize.model.Range;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.target.Shape;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.ToolException;
import dev.truesize.witness.question.Questions;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The host's Objective-C runtime inside this JVM, made to place ivars itself with {@code class_addIvar}. */
public final class LiveObjCRuntime {
    private static final Pattern FRAMEWORK = Pattern.compile("/(\\w+)\\.framework/");
    private static final int MOST_SAMPLES = 1024;
    /** A runtime never forgets a class, and refuses a name that it has seen. */
    private static final AtomicInteger NAMES_USED = new AtomicInteger();

    private final SymbolLookup runtime;
    private final Host host;
    private final LiveHeap heap;
    private final Map<String, MemorySegment> built = new HashMap<>();

    private LiveObjCRuntime(SymbolLookup runtime, Host host) {
        this.runtime = runtime;
        this.host = host;
        this.heap = LiveHeap.ofProcess(host);
    }

    /** Empty where no runtime is installed. */
    public static Optional<LiveObjCRuntime> of(Host host) {
        return DynamicLinker.library(host.isMac() ? "/usr/lib/libobjc.A.dylib" : "libobjc.so.4")
                .map(library -> new LiveObjCRuntime(library, host));
    }

    /** Where the last ivar of a framework's class ends: the offset at which a subclass gets its first byte. */
    public OptionalLong sizeOf(ObjCClass external) {
        // Frameworks exist only in the dyld cache, so there is no file to look for first.
        FRAMEWORK
                .matcher(external.location().file())
                .results()
                .findFirst()
                .ifPresent(found -> DynamicLinker.library(
                        "/System/Library/Frameworks/%s.framework/%1$s".formatted(found.group(1))));
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment real = find(external.name(), arena);
            if (real.address() == 0) {
                return OptionalLong.empty();
            }
            Figures figures = new Figures();
            subclass(real, external.name(), List.of(new Questions.LiveIvar("next", Shape.natural(1))), figures, arena);
            Range next = figures.get(new Figure(external.name(), "next", Quantity.BIT_OFFSET));
            return next == null ? OptionalLong.empty() : OptionalLong.of(next.min() / Byte.SIZE);
        }
    }

    /** Builds a class on one that was built before, or else on the runtime's own root, and measures it. */
    public Figures build(String name, String superclass, List<Questions.LiveIvar> ivars, long extraBytes) {
        Figures figures = new Figures();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment made = subclass(
                    built.getOrDefault(superclass, find(host.isMac() ? "NSObject" : "Object", arena)),
                    name,
                    ivars,
                    figures,
                    arena);
            built.put(name, made);
            long size = GetInstanceSize.invoke(function("class_getInstanceSize"), made);
            figures.put(name, Quantity.INSTANCE_SIZE, size);
            MemorySegment create = function("class_createInstance");
            MemorySegment dispose = function("object_dispose");
            long samples = Math.clamp((128L << 10) / (size + extraBytes), 16, MOST_SAMPLES);
            List<MemorySegment> instances = Stream.generate(() -> CreateInstance.invoke(create, made, extraBytes))
                    .limit(samples)
                    .toList();
            figures.put(name, Quantity.BLOCK, heap.smallestBlockOf(instances));
            instances.forEach(instance -> Dispose.invoke(dispose, instance));
        }
        return figures;
    }

    private MemorySegment subclass(
            MemorySegment superclass, String name, List<Questions.LiveIvar> ivars, Figures figures, Arena arena) {
        String unique = "TruesizeLive" + NAMES_USED.incrementAndGet();
        MemorySegment made =
                AllocateClassPair.invoke(function("objc_allocateClassPair"), superclass, arena.allocateFrom(unique), 0);
        if (made.address() == 0) {
            throw new ToolException("the Objective-C runtime would not make a class for " + name);
        }
        for (Questions.LiveIvar ivar : ivars) {
            // An ivar that the runtime refuses is missing below, which is a mismatch.
            AddIvar.invoke(
                    function("class_addIvar"),
                    made,
                    arena.allocateFrom(unique + "_" + ivar.name()),
                    ivar.shape().size(),
                    (byte) Long.numberOfTrailingZeros(ivar.shape().align()),
                    arena.allocateFrom("[" + ivar.shape().size() + "c]"));
        }
        RegisterClassPair.invoke(function("objc_registerClassPair"), made);
        for (Questions.LiveIvar ivar : ivars) {
            MemorySegment handle = GetInstanceVariable.invoke(
                    function("class_getInstanceVariable"), made, arena.allocateFrom(unique + "_" + ivar.name()));
            if (handle.address() != 0) {
                figures.putMember(
                        name,
                        ivar.name(),
                        bits(IvarGetOffset.invoke(function("ivar_getOffset"), handle)),
                        OptionalLong.empty());
            }
        }
        return made;
    }

    private MemorySegment find(String name, Arena arena) {
        return GetClass.invoke(function("objc_getClass"), arena.allocateFrom(name));
    }

    private MemorySegment function(String name) {
        return runtime.findOrThrow(name);
    }
}

package dev.truesize.predict;

import dev.truesize.input.Purpose;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.Prediction;
import dev.truesize.layout.objc.ObjCClassLayouts;
import dev.truesize.malloc.Allocator;
import dev.truesize.malloc.Allocators;
import dev.truesize.model.InputException;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.read.DeclarationReader;
import dev.truesize.read.EarlierReads;
import dev.truesize.read.Reading;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.Parallel;
import dev.truesize.witness.live.HostAllocator;
import dev.truesize.witness.live.LiveObjCRuntime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the input for each target, lays out what it declares, and holds that against the compiler's figures. */
public final class Predictor {
    private final PredictionRequest request;
    private final Host host;
    private final DeclarationReader reader;
    private final Toolchain toolchain;
    private @Nullable Supplier<Optional<Allocator>> ofHost;

    public Predictor(PredictionRequest request, Toolchain toolchain, Consumer<String> progress) {
        this(request, Purpose.LAYOUTS, toolchain, progress);
    }

    public Predictor(PredictionRequest request, Purpose purpose, Toolchain toolchain, Consumer<String> progress) {
        this(request, purpose, new EarlierReads(), toolchain, progress);
    }

    public Predictor(
            PredictionRequest request,
            Purpose purpose,
            EarlierReads earlier,
            Toolchain toolchain,
            Consumer<String> progress) {
        this.request = request;
        this.host = toolchain.host();
        this.toolchain = toolchain;
        this.reader = new DeclarationReader(request.source(), purpose, earlier, toolchain, progress);
    }

    /** The one that was named, the one detected if the target is the host, or else the target's usual one. */
    public static Optional<Allocator> allocatorFor(
            Target target, @Nullable String named, Host host, Supplier<Optional<Allocator>> detected) {
        if (named != null) {
            return Optional.of(Allocators.named(named, target));
        }
        return host.is(target) ? detected.get() : Allocators.defaultFor(target);
    }

    /** Adds the sizes of framework classes that the user left open, where the target's own runtime can be asked. */
    public static ObjCClassLayouts.Assumptions complete(
            ObjCClassLayouts.Assumptions given, Reading reading, Host host) {
        Map<String, Long> sizes = new HashMap<>(given.externalSizes());
        if (host.isMac() && host.is(reading.target())) {
            externalClasses(reading)
                    .filter(one -> !sizes.containsKey(one.name()))
                    .forEach(one -> LiveObjCRuntime.of(host)
                            .ifPresent(runtime -> runtime.sizeOf(one).ifPresent(size -> sizes.put(one.name(), size))));
        }
        return new ObjCClassLayouts.Assumptions(sizes, given.extraBytes());
    }

    /** Refuses a type or a superclass that the request names and no target has, which would be ignored in silence. */
    public static void requireAllUsed(PredictionRequest request, List<Reading> readings) {
        Reading.requireMatches(request.source().selection(), readings);
        Set<String> external = readings.stream()
                .flatMap(Predictor::externalClasses)
                .map(ObjCClass::name)
                .collect(Collectors.toCollection(TreeSet::new));
        for (String name : request.assumptions().externalSizes().keySet()) {
            if (!external.contains(name)) {
                throw InputException.unknown("framework superclass", name, external);
            }
        }
    }

    public DeclarationReader reader() {
        return reader;
    }

    /** One prediction for each target. */
    public List<Prediction> predict() {
        return predict(read());
    }

    public List<Reading> read() {
        List<Target> implied = request.targets().isEmpty() ? reader.impliedTargets() : request.targets();
        List<Target> targets = implied.isEmpty() ? List.of(host.target()) : implied;
        if (request.allocator() == null && targets.stream().anyMatch(host::is)) {
            ofHost = Parallel.start(
                    () -> reader.readsSource() ? HostAllocator.ofNewProcess(toolchain) : HostAllocator.detected());
        }
        List<Reading> readings = Parallel.map(targets, reader::read);
        requireAllUsed(request, readings);
        return readings;
    }

    public List<Prediction> predict(List<Reading> readings) {
        return readings.stream().map(this::predict).toList();
    }

    private Prediction predict(Reading reading) {
        return predictLayouts(reading)
                .withAllocator(allocatorFor(
                                reading.target(),
                                request.allocator(),
                                host,
                                ofHost == null ? HostAllocator::detected : ofHost)
                        .orElse(null));
    }

    /** With no allocator, for a job that needs no block. */
    public Prediction predictLayouts(Reading reading) {
        Layouts layouts = new Layouts(reading.abi());
        return Prediction.of(layouts, null, reading.checkedBy(layouts), complete(request.assumptions(), reading, host));
    }

    private static Stream<ObjCClass> externalClasses(Reading reading) {
        return reading.declarations().classes().stream().filter(one -> one.storage() instanceof ObjCClass.External);
    }
}

package dev.truesize.verify;

import static java.util.Objects.requireNonNull;

import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Quantity;
import dev.truesize.layout.Alignment;
import dev.truesize.layout.ObjCClassLayout;
import dev.truesize.layout.ObjCClassLayouts;
import dev.truesize.layout.Prediction;
import dev.truesize.model.Declarations;
import dev.truesize.model.Field;
import dev.truesize.model.ObjCClass;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Host;
import dev.truesize.witness.live.LiveObjCRuntime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** Has this JVM's Objective-C runtime place each class's ivars, given only their order, sizes and alignments. */
public final class LiveObjects {
    private final List<Expectation> expectations = new ArrayList<>();
    private final Map<String, Figures> measured = new LinkedHashMap<>();
    private final LeftOut leftOut = new LeftOut();

    LiveObjects(Prediction prediction, Host host) {
        List<ObjCClassLayout> listed = prediction.classes().listed();
        LiveObjCRuntime runtime =
                listed.isEmpty() ? null : LiveObjCRuntime.of(host).orElse(null);
        if (runtime == null) {
            listed.forEach(layout ->
                    leftOut.add(layout.name(), "no Objective-C runtime is installed (apt-get install libobjc4)"));
            return;
        }
        Set<String> available = new HashSet<>();
        for (ObjCClassLayout layout : prediction.classes().all()) {
            ObjCClassLayout parent = layout.superclass();
            if (parent == null && layout.size() == prediction.target().pointerSize()) {
                available.add(layout.name());
            } else if (parent != null && available.contains(parent.name()) && isPlain(layout, prediction)) {
                available.add(layout.name());
                build(layout, parent, prediction, runtime);
            } else if (layout.declaration().listed()) {
                leftOut.add(layout.name(), "class_addIvar knows no bit-fields, attributes or sliding");
            }
        }
    }

    /** Adds the sizes of framework classes that the user left open, where the target's own runtime can be asked. */
    public static ObjCClassLayouts.Assumptions complete(
            ObjCClassLayouts.Assumptions given, Declarations declarations, Target target, Host host) {
        Map<String, Long> sizes = new HashMap<>(given.externalSizes());
        for (ObjCClass one : host.isMac() && host.is(target) ? declarations.classes() : List.<ObjCClass>of()) {
            if (one.storage() instanceof ObjCClass.External && !sizes.containsKey(one.name())) {
                LiveObjCRuntime.of(host)
                        .ifPresent(runtime -> runtime.sizeOf(one).ifPresent(size -> sizes.put(one.name(), size)));
            }
        }
        return new ObjCClassLayouts.Assumptions(sizes, given.extraBytes());
    }

    List<Expectation> expectations() {
        return expectations;
    }

    Map<String, Figures> measured() {
        return measured;
    }

    List<String> notes() {
        return leftOut.notes();
    }

    private static boolean isPlain(ObjCClassLayout layout, Prediction prediction) {
        return !layout.isExternal()
                && layout.slide() == 0
                && layout.compiledBase() == requireNonNull(layout.superclass()).size()
                && prediction.classes().request(layout) < 1 << 20
                && layout.ivars().stream()
                        .map(ObjCClassLayout.Placed::compiled)
                        .allMatch(ivar -> ivar.field().name() != null
                                && !ivar.field().isBitField()
                                && ivar.bitSize() > 0
                                && ivar.alignment().source() == Alignment.Source.TYPE);
    }

    private void build(ObjCClassLayout layout, ObjCClassLayout parent, Prediction prediction, LiveObjCRuntime runtime) {
        ObjCClassLayouts classes = prediction.classes();
        String name = layout.name();
        long extra = classes.assumptions().extraBytes();
        Figures expected = new Figures();
        List<LiveObjCRuntime.Slot> slots = new ArrayList<>();
        for (ObjCClassLayout.Placed placed : layout.ivars()) {
            Field field = placed.ivar().field();
            slots.add(
                    new LiveObjCRuntime.Slot(field.label(), prediction.layouts().shapeOf(field.type())));
            expected.putMember(name, field.label(), placed.compiled().bitOffset(), OptionalLong.empty());
        }
        // With GNU's runtime it is the compiler that rounds, and none is involved here.
        expected.put(
                name, Quantity.INSTANCE_SIZE, classes.hasAppleRuntime() ? classes.instanceSize(layout) : layout.size());
        expectations.add(new Expectation(
                name,
                expected,
                Map.of(name, classes.hasAppleRuntime() ? classes.request(layout) : layout.size() + extra),
                List.of()));
        measured.put(name, runtime.build(name, parent.name(), slots, extra));
    }
}

package dev.truesize.layout.objc;

import static dev.truesize.model.Sizes.alignUp;
import static dev.truesize.model.Sizes.bits;
import static dev.truesize.model.Sizes.bytesFor;
import static java.util.Objects.requireNonNull;

import dev.truesize.layout.c.SystemVLayout;
import dev.truesize.layout.record.Alignment;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.record.Placement;
import dev.truesize.layout.record.Placer;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.layout.record.TypeLayouts;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.InputException;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.model.objc.Ivar;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.target.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lays out Objective-C classes for one target, by the rules of clang and of the target's runtime. Not thread-safe. */
public final class ObjCClassLayouts {
    private static final int MAX_DEPTH = 1000;
    private static final long MIN_REQUEST = 16;
    /** clang adds this to an interface or extension that ends in a bit-field, so that the next cannot share its byte. */
    private static final Field END_OF_BITS =
            Field.of("(end of bits)", Scalar.SIGNED_CHAR).withBitWidth(0);
    /** Up to this size Apple's 64-bit runtime keeps the request, rounded to 16, in the class's cache. */
    public static final long FAST_PATH_LIMIT = 4080;
    /** The runtime keeps sizes and offsets in 32 bits. */
    private static final long MAX_SIZE = Integer.MAX_VALUE;

    /**
     * What only the running program knows.
     *
     * @param externalSizes the end of the last ivar of framework classes, by name
     * @param extraBytes what {@code class_createInstance} is asked to add
     */
    public record Assumptions(Map<String, Long> externalSizes, long extraBytes) {
        public static final Assumptions NONE = new Assumptions(Map.of(), 0);

        public Assumptions {
            externalSizes = Map.copyOf(externalSizes);
        }
    }

    private final TypeLayouts layouts;
    private final Assumptions assumptions;
    private final Map<String, ObjCClass> declared = new LinkedHashMap<>();
    private final Map<String, ObjCClassLayout> known = new LinkedHashMap<>();

    /** Where an ancestor's ivars end, by their start and packing. Cached, as every subclass needs it. */
    private final IdentityHashMap<List<Ivar>, Map<List<Long>, Long>> ends = new IdentityHashMap<>();

    public ObjCClassLayouts(TypeLayouts layouts, List<ObjCClass> classes, Assumptions assumptions) {
        this.layouts = layouts;
        this.assumptions = assumptions;
        classes.forEach(one -> declared.put(one.name(), one));
        classes.forEach(one -> resolve(one, 0));
    }

    /** Every class, each after its superclass. */
    public List<ObjCClassLayout> all() {
        return List.copyOf(known.values());
    }

    public List<ObjCClassLayout> listed() {
        return declared.values().stream()
                .filter(ObjCClass::listed)
                .map(one -> resolve(one, 0))
                .toList();
    }

    /** No ivar yet, after the bytes of the superclass. */
    public Placer placerFor(ObjCClassLayout layout) {
        return SystemVLayout.after(
                layout.compiledBase(), asRecord(List.of(), layout.declaration().pack()), layouts);
    }

    public Assumptions assumptions() {
        return assumptions;
    }

    /** Whether the target has Apple's runtime. Any other is taken to have GNU's. */
    public boolean hasAppleRuntime() {
        return layouts.target().os().isApple();
    }

    /** {@code class_getInstanceSize}: Apple's runtime rounds to a word, and GNU's to the class's alignment. */
    public long instanceSize(ObjCClassLayout layout) {
        return alignUp(layout.size(), hasAppleRuntime() ? layouts.target().pointerSize() : layout.align());
    }

    public boolean takesFastPath(long instanceSize) {
        return hasAppleRuntime() && layouts.target().pointerSize() == Long.BYTES && instanceSize <= FAST_PATH_LIMIT;
    }

    /** What the runtime asks of {@code calloc} for one instance. */
    public long request(ObjCClassLayout layout) {
        return request(instanceSize(layout));
    }

    public long request(long instanceSize) {
        long wanted = instanceSize + assumptions.extraBytes();
        return !hasAppleRuntime()
                ? wanted
                : Math.max(MIN_REQUEST, takesFastPath(instanceSize) ? alignUp(wanted, MIN_REQUEST) : wanted);
    }

    /** Lays out a class again, with these ivars declared in one block in place of its own. */
    public ObjCClassLayout withIvars(ObjCClassLayout original, List<Field> fields) {
        List<Ivar> ivars = fields.stream()
                .map(field -> Ivar.of(field, Ivar.Origin.IMPLEMENTATION))
                .toList();
        ObjCClass old = original.declaration();

        Field before = Field.of("inherited", CType.ArrayOf.sized(Scalar.UNSIGNED_CHAR, original.compiledBase()));
        ObjCClass.Storage storage = new ObjCClass.Declared(
                ivars,
                List.of(List.of(Ivar.of(before, Ivar.Origin.INTERFACE))),
                old.pack(),
                ObjCClass.Seen.IMPLEMENTATION);
        return layOut(old.withStorage(storage), original.superclass());
    }

    private ObjCClassLayout resolve(ObjCClass one, int depth) {
        ObjCClassLayout layout = known.get(one.name());
        if (layout == null) {
            ObjCClass parent = one.superclass() == null ? null : declared.get(one.superclass());
            if (depth > MAX_DEPTH) {
                throw tooDeep(one);
            }
            layout = layOut(one, parent == null ? null : resolve(parent, depth + 1));
            if (layout.lineage().size() > MAX_DEPTH) {
                throw tooDeep(one);
            }
            known.put(one.name(), layout);
        }
        return layout;
    }

    private static InputException tooDeep(ObjCClass one) {
        return new InputException(
                one.location(),
                one.name() + " inherits from itself, or from more than " + MAX_DEPTH + " classes, which is the limit");
    }

    private ObjCClassLayout layOut(ObjCClass one, @Nullable ObjCClassLayout parent) {
        try {
            ObjCClassLayout layout =
                    switch (one.storage()) {
                        case ObjCClass.External _ -> external(one, parent);
                        case ObjCClass.Declared source -> compile(one, source, parent);
                        case ObjCClass.Compiled stored -> adopt(one, stored, parent);
                    };
            if (layout.size() > MAX_SIZE) {
                throw new ArithmeticException();
            }
            return layout;
        } catch (ArithmeticException _) {
            throw new InputException(
                    one.location(), one.name() + " is too large: the limit for a class is " + MAX_SIZE + " bytes");
        }
    }

    private ObjCClassLayout external(ObjCClass one, @Nullable ObjCClassLayout parent) {
        int word = layouts.target().pointerSize();
        Long size = assumptions.externalSizes().get(one.name());
        if (size != null && size < word) {
            throw new InputException(one.name() + " cannot have " + size + " bytes: its isa alone takes " + word);
        }
        return new ObjCClassLayout(
                one, parent, List.of(), word, size == null ? word : size, word, 0, size == null ? one.name() : null);
    }

    /** A compiled file holds the offsets, but not where the compiler took the superclass to end. */
    private ObjCClassLayout adopt(ObjCClass one, ObjCClass.Compiled stored, @Nullable ObjCClassLayout parent) {
        List<ObjCClassLayout.Placed> ivars = new ArrayList<>();
        long align = parent == null ? 1 : parent.align();
        for (ObjCClass.StoredIvar ivar : stored.ivars()) {
            Field field = ivar.field();
            Shape shape = layouts.shapeOf(field.type());
            long width = field.isBitField() ? field.bitWidth().getAsInt() : bits(shape.size());
            ivars.add(new ObjCClassLayout.Placed(
                    Ivar.of(field, Ivar.Origin.UNKNOWN),
                    new FieldLayout(
                            field,
                            ivar.bitOffset(),
                            width,
                            new Alignment(shape.align(), Alignment.Source.TYPE),
                            Placement.STORED),
                    false));
            align = Math.max(align, shape.align());
        }
        boolean followsParent = parent != null
                && parent.isSized()
                && !ivars.isEmpty()
                && alignUp(
                                parent.size(),
                                ivars.getFirst().compiled().alignment().bytes())
                        == stored.start();
        long base = followsParent ? requireNonNull(parent).size() : stored.start();
        return slid(new ObjCClassLayout(one, parent, ivars, base, stored.size(), align, 0, null));
    }

    /** A class starts at the unrounded end of its superclass, as far as the compiler has seen that (cases/15-ivars-in-super-tail.m). */
    private ObjCClassLayout compile(ObjCClass one, ObjCClass.Declared source, @Nullable ObjCClassLayout parent) {
        long base = 0;
        long align = parent == null ? 1 : parent.align();
        for (List<Ivar> ancestor : source.inherited()) {
            long start = base;
            base = ends.computeIfAbsent(ancestor, _ -> new HashMap<>())
                    .computeIfAbsent(
                            List.of(start, source.pack()),
                            _ -> Math.max(
                                    start,
                                    bytesFor(place(inMemoryOrder(ancestor), start, source.pack())
                                            .usedBitEnd())));
        }
        List<Ivar> ordered = inMemoryOrder(source.ivars());
        RecordLayout own = place(ordered, base, source.pack());
        Iterator<Ivar> asWritten =
                source.ivars().stream().filter(ObjCClassLayouts::isSynthesized).iterator();
        List<ObjCClassLayout.Placed> ivars = new ArrayList<>();
        Iterator<FieldLayout> places = own.fields().stream()
                .filter(place -> !END_OF_BITS.label().equals(place.field().name()))
                .iterator();
        for (Ivar ivar : ordered) {
            boolean moved = isSynthesized(ivar)
                    && !asWritten.next().field().label().equals(ivar.field().label());
            ivars.add(new ObjCClassLayout.Placed(ivar, places.next(), moved));
        }
        return slid(new ObjCClassLayout(
                one,
                parent,
                ivars,
                base,
                Math.max(base, bytesFor(own.usedBitEnd())),
                Math.max(align, own.align()),
                0,
                null));
    }

    /**
     * Where the superclass turns out larger, the runtime moves all ivars by one distance, which keeps the strictest
     * of their types aligned. An attribute on the ivar itself is not recorded, and so not kept.
     */
    private ObjCClassLayout slid(ObjCClassLayout compiled) {
        ObjCClassLayout parent = compiled.superclass();
        if (parent == null) {
            return compiled;
        }
        long strictest = compiled.ivars().stream()
                .map(placed -> placed.ivar().field())
                .filter(field -> !field.isFiller())
                .mapToLong(field -> layouts.shapeOf(field.type()).align())
                .max()
                .orElse(1);
        long slide = parent.isSized() ? alignUp(Math.max(0, parent.size() - compiled.compiledStart()), strictest) : 0;
        return new ObjCClassLayout(
                compiled.declaration(),
                parent,
                compiled.ivars(),
                compiled.compiledBase(),
                compiled.compiledSize(),
                compiled.align(),
                slide,
                parent.unsizedAncestor());
    }

    private RecordLayout place(List<Ivar> ivars, long base, long pack) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < ivars.size(); i++) {
            Ivar ivar = ivars.get(i);
            fields.add(ivar.field());
            boolean endsBlock = i + 1 == ivars.size()
                    || ivars.get(i + 1).origin() != ivar.origin()
                    || ivars.get(i + 1).extension() != ivar.extension();
            if (endsBlock
                    && ivar.origin() != Ivar.Origin.IMPLEMENTATION
                    && ivar.field().bitWidth().orElse(0) > 0) {
                fields.add(END_OF_BITS);
            }
        }
        return SystemVLayout.after(base, asRecord(fields, pack), layouts).layOut();
    }

    private static RecordType asRecord(List<Field> ivars, long pack) {
        return new RecordType(
                RecordType.Kind.STRUCT, null, ivars, new RecordType.Attributes(false, CType.NATURAL, pack, false));
    }

    /** The interface, the extensions from last to first, the implementation, then synthesized ivars by size. */
    private List<Ivar> inMemoryOrder(List<Ivar> ivars) {
        return ivars.stream()
                .sorted(Comparator.comparing(Ivar::origin)
                        .thenComparingInt(ivar -> -ivar.extension())
                        .thenComparingLong(ivar -> isSynthesized(ivar)
                                ? layouts.shapeOf(ivar.field().type()).size()
                                : 0))
                .toList();
    }

    private static boolean isSynthesized(Ivar ivar) {
        return ivar.origin() == Ivar.Origin.SYNTHESIZED;
    }
}

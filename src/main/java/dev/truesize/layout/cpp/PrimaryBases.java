package dev.truesize.layout.cpp;

import static java.util.Objects.requireNonNull;

import dev.truesize.layout.record.BaseLayout;
import dev.truesize.layout.record.ClassLayout;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CppClass;
import dev.truesize.model.InputException;
import dev.truesize.model.RecordType;
import dev.truesize.target.Quirk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Which bases share a vtable pointer, under the Itanium ABI. A class shares that of its primary base. A virtual base can
 * be the primary base of several, but lies only once in an object, inside the one that claims it.
 */
final class PrimaryBases {
    private static final int MAX_SUBOBJECTS = 100_000;

    private final RecordType record;
    private final CppLayouts layouts;

    /** The virtual bases that are the primary base of some base. */
    private final Set<RecordType> indirect = Collections.newSetFromMap(new IdentityHashMap<>());

    private final IdentityHashMap<RecordType, Subobject> virtual = new IdentityHashMap<>();
    private final IdentityHashMap<RecordType, Subobject> direct = new IdentityHashMap<>();
    private final CppClass.@Nullable Base primary;
    private int subobjects;

    /** One occurrence of a base class in the object. */
    private static final class Subobject {
        final RecordType type;
        final List<Subobject> nonVirtualBases = new ArrayList<>();

        @Nullable
        Subobject claimed;

        @Nullable
        Subobject claimedBy;

        Subobject(RecordType type) {
            this.type = type;
        }
    }

    PrimaryBases(RecordType record, CppLayouts layouts) {
        this.record = record;
        this.layouts = layouts;
        for (CppClass.Base base : record.asClass().bases()) {
            Subobject subobject = visit(base);
            if (!base.virtual()) {
                direct.put(base.type(), subobject);
            }
        }
        this.primary = choose();
        if (primary != null && primary.virtual()) {
            requireNonNull(virtual.get(primary.type())).claimedBy = null;
        }
    }

    CppClass.@Nullable Base primary() {
        return primary;
    }

    /** The virtual bases, in the order in which the declarations first name them. */
    List<RecordType> virtualBasesInOrder() {
        List<RecordType> found = new ArrayList<>();
        Set<RecordType> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        forEachVirtualBase(record, Collections.newSetFromMap(new IdentityHashMap<>()), base -> {
            if (seen.add(base)) {
                found.add(base);
            }
        });
        return found;
    }

    /** Whether a virtual base lies where the class or another base has put it. */
    boolean isPrimaryOfAny(RecordType base) {
        return indirect.contains(base)
                || (primary != null && primary.virtual() && primary.type().isSameAs(base));
    }

    /** A base at an offset, and after it the virtual bases that come to lie inside it. */
    List<EmptyObjects.Piece> piecesOf(CppClass.Base base, long offset) {
        List<EmptyObjects.Piece> pieces = new ArrayList<>(List.of(new EmptyObjects.Piece(base.type(), offset, false)));
        addClaimed(requireNonNull((base.virtual() ? virtual : direct).get(base.type())), offset, pieces);
        return pieces;
    }

    @SuppressWarnings("ReferenceEquality")
    private void addClaimed(Subobject subobject, long offset, List<EmptyObjects.Piece> pieces) {
        if (subobject.claimed != null && subobject.claimed.claimedBy == subobject) {
            pieces.add(new EmptyObjects.Piece(subobject.claimed.type, offset, false));
            addClaimed(subobject.claimed, offset, pieces);
        }
        List<BaseLayout> placed = layouts.of(subobject.type).ofClass().bases();
        for (int i = 0; i < subobject.nonVirtualBases.size(); i++) {
            addClaimed(subobject.nonVirtualBases.get(i), offset + placed.get(i).offset(), pieces);
        }
    }

    /** A virtual primary base goes to the first subobject that wants it, and a class wins over its own bases. */
    private Subobject visit(CppClass.Base base) {
        Subobject known = base.virtual() ? virtual.get(base.type()) : null;
        if (known != null) {
            return known;
        }
        if (++subobjects > MAX_SUBOBJECTS) {
            throw new InputException(CSyntax.spell(record) + " has more than 100,000 bases, which is the limit");
        }
        Subobject subobject = new Subobject(base.type());
        if (base.virtual()) {
            virtual.put(base.type(), subobject);
        }
        if (base.type().asClass().virtualBases().isEmpty()) {
            return subobject;
        }
        RecordType wanted = layouts.of(base.type()).ofClass().bases().stream()
                .filter(placed -> placed.virtual() && placed.rule() == BaseLayout.Rule.PRIMARY)
                .map(BaseLayout::type)
                .findFirst()
                .orElse(null);
        boolean metBefore = wanted != null && virtual.containsKey(wanted);
        if (wanted != null && metBefore && requireNonNull(virtual.get(wanted)).claimedBy == null) {
            claim(subobject, wanted);
        }
        for (CppClass.Base inner : base.type().asClass().bases()) {
            Subobject found = visit(inner);
            if (!inner.virtual()) {
                subobject.nonVirtualBases.add(found);
            }
        }
        if (wanted != null && !metBefore) {
            claim(subobject, wanted);
        }
        return subobject;
    }

    private void claim(Subobject claimant, RecordType base) {
        Subobject claimed = requireNonNull(virtual.get(base));
        claimant.claimed = claimed;
        claimed.claimedBy = claimant;
        indirect.add(base);
    }

    /** The first non-virtual base with a vtable pointer; else a nearly empty virtual base, if possible one that no base claims. */
    private CppClass.@Nullable Base choose() {
        for (CppClass.Base base : record.asClass().bases()) {
            if (!base.virtual() && layouts.isDynamic(base.type())) {
                return base;
            }
        }
        List<RecordType> nearlyEmpty = virtualBasesInOrder().stream()
                .filter(base -> layouts.isDynamic(base) && isNearlyEmpty(base))
                .toList();
        return nearlyEmpty.stream()
                .filter(base -> !indirect.contains(base))
                .findFirst()
                .or(() -> nearlyEmpty.stream().findFirst())
                .map(base -> new CppClass.Base(base, true))
                .orElse(null);
    }

    /** Whether a class holds nothing but a vtable pointer, apart from its virtual bases. */
    private boolean isNearlyEmpty(RecordType type) {
        ClassLayout layout = layouts.of(type).ofClass();
        return layout.baseSize() == layouts.target().pointerSize()
                || (layouts.abi().has(Quirk.NEARLY_EMPTY_DESPITE_DISPLACED_MEMBER)
                        && type.fields().stream()
                                .allMatch(field -> layouts.takesNoRoom(field)
                                        || field.bitWidth().orElse(1) == 0)
                        && layout.bases().stream()
                                .allMatch(base -> base.virtual()
                                        || (base.offset() == 0 && (base.size() == 0 || isNearlyEmpty(base.type())))));
    }

    private static void forEachVirtualBase(RecordType type, Set<RecordType> visited, Consumer<RecordType> action) {
        for (CppClass.Base base : type.asClass().bases()) {
            if (base.virtual()) {
                action.accept(base.type());
            }
            if (!base.type().asClass().virtualBases().isEmpty() && visited.add(base.type())) {
                forEachVirtualBase(base.type(), visited, action);
            }
        }
    }
}

package dev.truesize.read.heap;

import dev.truesize.heap.Arrangement;
import dev.truesize.heap.HeapRecording;
import dev.truesize.heap.Requests;
import dev.truesize.model.CppNames;
import dev.truesize.read.binary.dwarf.DebugType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A way in which a type accounts for every request of a site. The first object lies at {@code offset}. */
record Fit(DebugType type, Arrangement arrangement, long offset) {
    /** The nodes of libstdc++ and libc++ that hold one object of their first template argument. */
    private static final Set<String> NODES = Set.of(
            "_List_node",
            "_Fwd_list_node",
            "_Rb_tree_node",
            "_Hash_node",
            "_Sp_counted_ptr_inplace",
            "__list_node",
            "__forward_list_node",
            "__tree_node",
            "__hash_node",
            "__shared_ptr_emplace");

    /** The members in which those nodes keep the object. */
    private static final List<String> STORAGE = List.of("_M_storage", "_M_impl", "__value_", "__storage_");

    static Optional<Fit> single(DebugType type, Requests requests) {
        return Optional.of(new Fit(type, Arrangement.SINGLE, 0)).filter(_ -> requests.areAll(type.size()));
    }

    static Optional<Fit> array(DebugType type, Requests requests) {
        return single(type, requests)
                .or(() -> Optional.of(new Fit(type, Arrangement.ARRAY, 0))
                        .filter(_ -> requests.areMultiplesOf(type.size())));
    }

    static Optional<Fit> header(DebugType type, Requests requests) {
        return single(type, requests)
                .or(() -> Optional.of(new Fit(type, Arrangement.HEADER, 0))
                        .filter(_ ->
                                requests.smallest() >= type.flexibleOffset().orElse(type.size())));
    }

    /**
     * The fit of a type that only a pointer to the block vouches for. Such a pointer may as well be to a base or a first
     * member, so a block that is larger than the type fits only for a reason.
     */
    static Optional<Fit> ofPointee(DebugType type, HeapRecording.Site site) {
        Requests requests = site.requests();
        boolean isResized = site.tallies().stream().anyMatch(tally -> tally.origin() == HeapRecording.Origin.RESIZED);
        if (type.hasVtable()) {
            return Optional.empty();
        }
        boolean grows = requests.step() > 0 && isResized;
        return type.flexibleOffset().isPresent()
                ? header(type, requests)
                : grows || type.isPointer() ? array(type, requests) : single(type, requests);
    }

    Fit after(long bytes) {
        return new Fit(type, arrangement, offset + bytes);
    }

    /** For a node of a standard container, or the block of {@code make_shared}, the user's record inside it. */
    Fit insideNode() {
        String name = type.name();
        if (arrangement != Arrangement.SINGLE || !isStandard(type) || !NODES.contains(CppNames.simple(name))) {
            return this;
        }
        return STORAGE.stream()
                .flatMap(storage -> type.member(storage).stream())
                .findFirst()
                .flatMap(storage -> type.firstTemplateArgument()
                        .map(value -> new Fit(value, arrangement, offset + storage.offset())))
                .map(Fit::mappedValue)
                .filter(inner -> inner.type().isRecord() && !isStandard(inner.type()))
                .orElse(this);
    }

    /** A map's node holds a pair, which libc++ wraps once more. */
    private Fit mappedValue() {
        return !isStandard(type)
                ? this
                : Stream.of("second", "__cc_", "__cc")
                        .flatMap(name -> type.member(name).stream())
                        .findFirst()
                        .map(member -> new Fit(member.type(), arrangement, offset + member.offset()).mappedValue())
                        .orElse(this);
    }

    private static boolean isStandard(DebugType type) {
        return type.name().startsWith("std::");
    }

    /** What a pointer at this offset in the block points to. */
    List<DebugType> pointeesAt(long inBlock) {
        long inside = inBlock - offset;
        return inside < 0
                ? List.of()
                : type.pointeesAt(arrangement == Arrangement.ARRAY ? inside % type.size() : inside);
    }
}

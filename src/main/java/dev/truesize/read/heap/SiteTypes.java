package dev.truesize.read.heap;

import dev.truesize.heap.Arrangement;
import dev.truesize.heap.HeapRecording;
import dev.truesize.heap.IdentifiedSite;
import dev.truesize.heap.Requests;
import dev.truesize.malloc.Allocator;
import dev.truesize.read.binary.dwarf.DebugType;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the type of each site's blocks. A type that the call stack states comes first, then the class of a vtable, then
 * what points to the blocks. The request's size checks each, and a type is named only if it is the one that fits.
 */
public final class SiteTypes {
    /** A kind of pointer that makes up less of those to a site than one in this many is taken for stale. */
    private static final int STALE_SHARE = 8;

    /** Each round follows pointers one step further from the sites whose types are known. */
    private static final int MAX_ROUNDS = 16;

    private final HeapRecording recording;
    private final Images images;
    private final Stacks stacks;
    private final @Nullable Allocator allocator;
    private final Map<DebugType, Optional<IdentifiedSite.Type>> laidOut = new HashMap<>();
    private final Set<String> undescribed = new TreeSet<>();
    private List<Optional<Fit>> fits;

    public SiteTypes(HeapRecording recording, Images images, SourceFiles sources, @Nullable Allocator allocator) {
        this.recording = recording;
        this.images = images;
        this.stacks = new Stacks(images, sources);
        this.allocator = allocator;
        this.fits = Collections.nCopies(recording.sites().size(), Optional.empty());
    }

    public List<IdentifiedSite> identify() {
        List<HeapRecording.Site> sites = recording.sites();
        List<String> labels =
                sites.stream().map(site -> stacks.label(site.stack())).toList();
        List<StackEvidence> evidence =
                sites.stream().map(site -> new StackEvidence(site, stacks)).toList();
        List<Optional<Fit>> before = List.of();
        for (int round = 0; round < MAX_ROUNDS && !fits.equals(before); round++) {
            before = fits;
            fits = IntStream.range(0, sites.size())
                    .mapToObj(i -> decide(sites.get(i), evidence.get(i)).map(Fit::insideNode))
                    .toList();
        }
        IntStream.range(0, sites.size())
                .filter(i -> fits.get(i).isEmpty())
                .forEach(i -> undescribed.addAll(evidence.get(i).undescribed));
        return IntStream.range(0, sites.size())
                .mapToObj(i -> new IdentifiedSite(
                        sites.get(i),
                        labels.get(i),
                        runtimeObject(sites.get(i))
                                .or(() -> fits.get(i).flatMap(fit -> content(fit, sites.get(i), evidence.get(i))))
                                .orElse(null)))
                .toList();
    }

    /** The types that {@link #identify} found in the source of untyped sites, and not in the debug information. */
    public List<String> undescribed() {
        return List.copyOf(undescribed);
    }

    private Optional<Fit> decide(HeapRecording.Site site, StackEvidence stack) {
        Requests requests = site.requests();
        List<DebugType> pointees = pointeesOf(site, true);
        Optional<Fit> byVtable = images.holding(site.classWord())
                .flatMap(image -> image.classWithVtable(site.classWord()))
                .flatMap(type -> Fit.single(type, requests));
        List<Fit> byPointers = Stream.concat(stack.receivers.stream(), pointees.stream())
                .distinct()
                .filter(type -> type.isPointer()
                        || (type.isRecord()
                                && (!stack.holdsPlainData
                                        || type.flexibleOffset().isPresent())))
                .flatMap(type -> Fit.ofPointee(type, site).stream())
                .toList();
        if (stack.isAmbiguous) {
            return byVtable;
        }
        if (stack.stated.size() == 1) {
            // An optimiser merges equal calls, and even whole functions, and keeps the line of one.
            return only(stack.stated)
                    .filter(fit -> Stream.of(stack.receivers, stack.takenFor, pointeesOf(site, false))
                            .flatMap(List::stream)
                            .noneMatch(other -> isRival(other, fit, requests)));
        }
        if (!stack.stated.isEmpty()) {
            Set<DebugType> vouchedFor = Stream.of(
                            stack.receivers.stream(), pointees.stream(), byVtable.map(Fit::type).stream())
                    .flatMap(types -> types)
                    .collect(Collectors.toSet());
            return only(stack.stated.stream()
                    .filter(fit -> vouchedFor.contains(fit.type()))
                    .toList());
        }
        boolean isPlainData =
                Stream.concat(stack.receivers.stream(), pointees.stream()).anyMatch(DebugType::isNumber);
        return byVtable.or(() -> only(byPointers).filter(fit -> !isPlainData || stack.receivers.contains(fit.type())));
    }

    private static boolean isRival(DebugType other, Fit stated, Requests requests) {
        return other.isRecord()
                && !other.hasVtable()
                && requests.areAll(other.size())
                && other.size() == stated.type().size()
                && !stated.type().startsWith(other)
                && !other.startsWith(stated.type());
    }

    /** A record wins over its own first member or base, which has the same address. */
    private static Optional<Fit> only(List<Fit> candidates) {
        return candidates.stream()
                .filter(fit -> candidates.stream().allMatch(other -> fit.type().startsWith(other.type())))
                .findFirst();
    }

    /** What the typed pointers to a site's blocks say that they point to. A pointer in a union says several things. */
    private List<DebugType> pointeesOf(HeapRecording.Site site, boolean withUnions) {
        Map<DebugType, Long> counts = new LinkedHashMap<>();
        for (HeapRecording.Referrer referrer : site.referrers()) {
            List<DebugType> types = referrer.site() == HeapRecording.Referrer.GLOBAL
                    ? images.executable().pointeesAt(referrer.offset())
                    : fits.get(referrer.site())
                            .map(holder -> holder.pointeesAt(referrer.offset()))
                            .orElse(List.of());
            if (withUnions || types.size() == 1) {
                types.forEach(type -> counts.merge(type, referrer.count(), Long::sum));
            }
        }
        long all = counts.values().stream().mapToLong(Long::longValue).sum();
        return counts.entrySet().stream()
                .filter(one -> one.getValue() * STALE_SHARE >= all)
                .map(Map.Entry::getKey)
                .toList();
    }

    private Optional<IdentifiedSite.Content> content(Fit fit, HeapRecording.Site site, StackEvidence stack) {
        boolean isOffsetCertain = fit.arrangement() != Arrangement.HEADER
                || !stack.isWrapped
                || pointeesOf(site, true).contains(fit.type());
        return !fit.type().isRecord()
                ? Optional.empty()
                : laidOut.computeIfAbsent(
                                fit.type(),
                                type -> type.code()
                                        .layOut(type, allocator)
                                        .map(layout -> new IdentifiedSite.Type(layout.name(), layout.size(), layout)))
                        .map(type ->
                                new IdentifiedSite.Content(type, fit.arrangement(), fit.offset(), isOffsetCertain));
    }

    /** An Objective-C or Swift object, named by its isa. */
    private Optional<IdentifiedSite.Content> runtimeObject(HeapRecording.Site site) {
        return Optional.ofNullable(recording.classes().get(site.classWord()))
                .filter(found -> found.size() <= site.requests().smallest())
                .map(found -> new IdentifiedSite.Content(
                        new IdentifiedSite.Type(found.name(), found.size(), null), Arrangement.HEADER, 0, true));
    }
}

package dev.truesize.profile;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.truesize.advice.Advice;
import dev.truesize.heap.Arrangement;
import dev.truesize.heap.Bits;
import dev.truesize.heap.IdentifiedSite;
import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.malloc.Allocator;
import dev.truesize.model.CSyntax;
import dev.truesize.model.Field;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.Sizes;
import dev.truesize.profile.result.Remedy;
import dev.truesize.report.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;

/** What would shrink the blocks that hold one type. */
final class TypeRemedies {
    /** A type is "a few bytes" over a class if no more than this, or an eighth of it, must go. */
    private static final long FEW_BYTES = 8;

    /** Each narrowing that is tried costs a search for the best order. */
    private static final int MAX_NARROWINGS = 16;

    private static final int MAX_NAMES = 16;
    private static final long NODE_ALIGNMENT = 8;

    private final LaidOutType type;
    private final List<IdentifiedSite> sites;
    private final List<Lot> lots;
    private final Allocator allocator;
    private final List<Remedy> remedies = new ArrayList<>();

    private TypeRemedies(LaidOutType type, List<IdentifiedSite> sites, List<Lot> lots, Allocator allocator) {
        this.type = type;
        this.sites = sites;
        this.lots = lots;
        this.allocator = allocator;
    }

    /** {@code sites} are all that made the type at any time, or none if their values are not to be used. */
    static List<Remedy> of(LaidOutType type, List<IdentifiedSite> sites, List<Lot> lots, Allocator allocator) {
        TypeRemedies found = new TypeRemedies(type, sites, lots, allocator);
        if (!type.location().isInSystemHeader() && !type.isUnion()) {
            found.reorder();
            if (!type.isBeyondTheModel()) {
                found.reorderInside();
                found.narrow();
            }
            found.trim();
        }
        return found.remedies;
    }

    /** Keeps a remedy only if it saves more than those before it, which are easier or more certain. */
    private void offer(Remedy.Kind kind, long size, String change) {
        if (savedAt(size) > savedSoFar()) {
            remedies.add(new Remedy(
                    kind, type.name(), savedAt(size), "%d -> %d bytes: %s".formatted(type.size(), size, change)));
        }
    }

    private long savedSoFar() {
        return remedies.isEmpty() ? 0 : remedies.getLast().savedBytes();
    }

    private long savedAt(long size) {
        return lots.stream()
                .mapToLong(lot -> lot.savedAt(requestAt(size, lot), allocator))
                .sum();
    }

    private long requestAt(long size, Lot lot) {
        IdentifiedSite.Content content = requireNonNull(lot.site().content());
        long request = Math.max(0, lot.request() - lot.instancesInEach() * (type.size() - size));
        boolean isInNode = content.arrangement() == Arrangement.SINGLE && content.offset() > 0;
        return isInNode ? Math.min(lot.request(), Sizes.alignUp(request, NODE_ALIGNMENT)) : request;
    }

    private static LaidOutType bestOrder(LaidOutType type) {
        return type.members().isEmpty()
                ? type
                : Advice.of(List.of(type), OptionalLong.empty(), List.of())
                        .savings()
                        .getFirst()
                        .best();
    }

    private static String order(LaidOutType type) {
        return type.members().size() > MAX_NAMES
                ? "reorder the members, as truesize audit shows"
                : "order the members "
                        + type.members().stream()
                                .map(member -> member.field().label())
                                .collect(joining(", "));
    }

    private void reorder() {
        LaidOutType best = bestOrder(type);
        offer(Remedy.Kind.REORDER, best.size(), order(best) + ".");
    }

    /** A struct that is held by value may be the one with the padding. */
    private void reorderInside() {
        Set<String> changed = new LinkedHashSet<>();
        List<Field> fields = new ArrayList<>();
        for (FieldLayout member : type.members()) {
            Field field = member.field();
            if (field.type().innermost() instanceof RecordType inner
                    && inner.tag() != null
                    && !inner.tag().startsWith("std::")) {
                LaidOutRecord now = new LaidOutRecord(
                        type.prediction(), NamedRecord.of(CSyntax.spell(inner), inner, type.location()));
                if (bestOrder(now) instanceof LaidOutRecord best && best.size() < now.size()) {
                    changed.add(now.name());
                    field = field.withType(field.type().withInnermost(best.record()));
                }
            }
            fields.add(field);
        }
        if (!changed.isEmpty()) {
            LaidOutType holder = type.withMembers(fields);
            offerBestOrder(
                    Remedy.Kind.REORDER,
                    holder,
                    "reorder " + String.join(" and ", changed) + " inside it, as truesize audit shows");
        }
    }

    private void offerBestOrder(Remedy.Kind kind, LaidOutType changed, String change) {
        LaidOutType best = bestOrder(changed);
        boolean needsOrder = savedAt(best.size()) > savedAt(changed.size());
        offer(
                kind,
                needsOrder ? best.size() : changed.size(),
                change + (needsOrder ? "; then " + order(best) : "") + ".");
    }

    /** Offers the fewest narrowings that reach a smaller block, and then those that reach the smallest. */
    private void narrow() {
        Bits bits = bits();
        if (bits.objects() == 0) {
            return;
        }
        // The last in this order are given up first: pointers that would have to go, and then the smallest gains.
        List<Narrowing> all = Narrowing.of(type, bits).stream()
                .sorted(Comparator.<Narrowing, Boolean>comparing(one -> one.replacement() == null)
                        .thenComparingLong(one -> -one.savedBytes()))
                .limit(MAX_NARROWINGS)
                .toList();
        long most = all.isEmpty() ? 0 : savedBy(all);
        if (most <= savedSoFar()) {
            return;
        }
        for (long goal : List.of(savedSoFar() + 1, most)) {
            List<Narrowing> needed = new ArrayList<>(all);
            for (Narrowing one : all.reversed()) {
                if (savedBy(needed.stream().filter(other -> !other.equals(one)).toList()) >= goal) {
                    needed.remove(one);
                }
            }
            offerBestOrder(
                    Remedy.Kind.NARROW,
                    Narrowing.apply(needed, type),
                    "in this run's " + Words.count(bits.objects(), "object") + ", "
                            + needed.stream().map(Narrowing::reason).collect(joining("; ")));
        }
    }

    private long savedBy(List<Narrowing> changes) {
        return savedAt(bestOrder(Narrowing.apply(changes, type)).size());
    }

    /** The recorder sees only the first object of an array, so values count only if nearly all objects are in no array. */
    private Bits bits() {
        Predicate<IdentifiedSite> isSeen = site -> site.content() != null
                && site.content().isOffsetCertain()
                && site.content().arrangement() != Arrangement.ARRAY;
        long unseen = lots.stream()
                .filter(lot -> !isSeen.test(lot.site()))
                .mapToLong(Lot::instances)
                .sum();
        return 10 * unseen > lots.stream().mapToLong(Lot::instances).sum()
                ? Bits.NONE
                : sites.stream()
                        .filter(isSeen)
                        .map(site -> site.site()
                                .bits()
                                .from(requireNonNull(site.content()).offset()))
                        .reduce(Bits.NONE, Bits::plus);
    }

    /** Goes by the request that holds most of the type's bytes. */
    private void trim() {
        Lot usual = Collections.max(
                lots, Comparator.comparingLong(lot -> lot.usage().blockBytes()));
        long size = type.largestSizeIn(allocator.blockBelow(usual.request()) - (usual.request() - type.size()));
        long mustGo = type.memberBytes() - size;
        if (usual.instancesInEach() != 1
                || size <= 0
                || mustGo <= 0
                || mustGo > Math.max(FEW_BYTES, type.size() / 8)
                || 4 * mustGo > type.size()) {
            return;
        }
        Bits bits = bits();
        List<FieldLayout> integers = type.members().stream()
                .filter(member ->
                        Narrowing.isInteger(member.field()) && !member.field().isBitField() && member.byteSize() > 1)
                .filter(member ->
                        bits.objects() == 0 || bits.usedIn(member.bitOffset(), member.bitSize()) < member.bitSize())
                .sorted(Comparator.comparingLong(member -> -member.byteSize()))
                .toList();
        String change = Words.count(mustGo, "byte") + " less of members would reach the next size class.";
        if (integers.stream().mapToLong(member -> member.byteSize() / 2).sum() >= mustGo) {
            List<String> names = integers.stream()
                    .map(member -> member.field().label() + " (" + member.byteSize() + " bytes)")
                    .toList();
            offer(
                    Remedy.Kind.TRIM,
                    size,
                    change + " These could give them, if their values allow: " + Words.some(names, 4) + ".");
        } else if (mustGo < FEW_BYTES) {
            offer(Remedy.Kind.TRIM, size, change + " A member would have to go, or to share another's bits.");
        }
    }
}

package dev.truesize.profile;

import static java.util.Objects.requireNonNull;

import dev.truesize.heap.Arrangement;
import dev.truesize.heap.HeapRecording;
import dev.truesize.heap.IdentifiedSite;
import dev.truesize.malloc.Allocator;
import dev.truesize.malloc.Allocators;
import dev.truesize.profile.result.ModelCheck;
import dev.truesize.profile.result.Moment;
import dev.truesize.profile.result.Profile;
import dev.truesize.profile.result.Remedy;
import dev.truesize.profile.result.Usage;
import dev.truesize.read.HeapReader;
import dev.truesize.report.Words;
import dev.truesize.report.sheet.Sheet;
import dev.truesize.report.sheet.SheetOptions;
import dev.truesize.toolchain.Toolchain;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code profile} job: runs a program under the recorder, and joins its blocks with their types. */
public record Profiler(Toolchain toolchain) {
    /** A request is "just over" a size class if it uses no more than this share of the step to the next. */
    private static final long JUST_OVER_SHARE = 4;

    /** Narrowing is slow to search, so it is not tried for a type that holds less than one in this many bytes. */
    private static final long SMALLEST_SHARE = 1000;

    public Profile profile(List<String> command, Moment at) {
        RecordedRun run = RecordedRun.of(command, toolchain);
        HeapRecording recording = run.recording();
        HeapReader reader = new HeapReader(recording, toolchain.host());
        Allocator allocator = reader.allocator().orElse(null);
        List<IdentifiedSite> sites = reader.identify(allocator);
        List<Lot> lots = sites.stream().flatMap(site -> Lot.of(site, at)).toList();

        long heapBytes = Usage.sum(lots.stream().map(Lot::usage)).blockBytes();
        List<Profile.Type> types = new ArrayList<>();
        List<Remedy> remedies = new ArrayList<>(allocator == null ? List.of() : justOver(lots, allocator));
        for (List<IdentifiedSite> ofType : byType(sites)) {
            IdentifiedSite.Type type =
                    requireNonNull(ofType.getFirst().content()).type();
            List<Lot> live = ofType.stream().flatMap(site -> Lot.of(site, at)).toList();
            if (!live.isEmpty()) {
                types.add(summary(type, live));
                if (allocator != null && type.layout() != null) {
                    boolean usesValues = recording.ending() == HeapRecording.Ending.SURVEYED
                            && SMALLEST_SHARE * types.getLast().usage().blockBytes() >= heapBytes;
                    remedies.addAll(TypeRemedies.of(type.layout(), usesValues ? ofType : List.of(), live, allocator));
                }
            }
        }
        types.sort(Comparator.<Profile.Type>comparingLong(type -> -type.usage().blockBytes())
                .thenComparing(Profile.Type::name));
        remedies.sort(
                Comparator.<Remedy>comparingLong(remedy -> -remedy.savedBytes()).thenComparing(Remedy::subject));
        return new Profile(
                String.valueOf(recording.images().getFirst().file().getFileName()),
                toolchain.host().target().name(),
                allocator == null ? null : allocator.name(),
                at,
                run.exitCode(),
                types,
                bySite(lots.stream().filter(lot -> lot.site().content() == null).toList()),
                bySize(lots),
                remedies,
                estimates(lots, recording.pageSize()),
                BlockCheck.of(
                        recording.sites().stream()
                                .flatMap(site -> site.tallies().stream())
                                .toList(),
                        allocator,
                        gaps(run, reader)),
                notes(recording, reader));
    }

    /** Two types may share a name, in two files or two libraries. */
    private static Collection<List<IdentifiedSite>> byType(List<IdentifiedSite> sites) {
        Map<List<Object>, List<IdentifiedSite>> groups = new LinkedHashMap<>();
        for (IdentifiedSite site : sites) {
            if (site.content() != null) {
                IdentifiedSite.Type type = site.content().type();
                int line = type.layout() == null ? 0 : type.layout().location().line();
                groups.computeIfAbsent(List.of(type.name(), type.size(), line), _ -> new ArrayList<>())
                        .add(site);
            }
        }
        return groups.values();
    }

    private static Profile.Type summary(IdentifiedSite.Type type, List<Lot> lots) {
        Optional<Sheet> sheet = Optional.ofNullable(type.layout()).map(layout -> Sheet.of(layout, SheetOptions.BRIEF));
        return new Profile.Type(
                type.name(),
                sheet.map(one -> one.type().location().toString()).orElse(""),
                type.size(),
                sheet.map(Sheet::paddingBits).orElse(0L),
                lots.stream().mapToLong(Lot::instances).sum(),
                Usage.sum(lots.stream().map(Lot::usage)),
                bySite(lots),
                sheet.map(Sheet::rows).orElse(List.of()).stream()
                        .map(row -> new Profile.Member(
                                row.kind(),
                                row.depth(),
                                row.bitOffset(),
                                row.bitSize(),
                                row.type(),
                                row.name(),
                                row.inherited()))
                        .toList());
    }

    private static List<Profile.Site> bySite(List<Lot> lots) {
        return usageByLabel(lots).entrySet().stream()
                .map(one -> new Profile.Site(one.getKey(), one.getValue()))
                .sorted(Comparator.comparingLong(site -> -site.usage().blockBytes()))
                .toList();
    }

    private static List<Profile.SizeClass> bySize(List<Lot> lots) {
        return lots.stream()
                .collect(Collectors.toMap(lot -> lot.tally().block(), Lot::usage, Usage::plus, TreeMap::new))
                .entrySet()
                .stream()
                .map(one -> new Profile.SizeClass(one.getKey(), one.getValue()))
                .sorted(Comparator.comparingLong(size -> -size.usage().blockBytes()))
                .toList();
    }

    private static Map<String, Usage> usageByLabel(List<Lot> lots) {
        return lots.stream()
                .collect(Collectors.toMap(lot -> lot.site().label(), Lot::usage, Usage::plus, TreeMap::new));
    }

    /** Requests that are no one object's size, and that make up at least half of their site. */
    private static List<Remedy> justOver(List<Lot> lots, Allocator allocator) {
        List<Lot> chosen = lots.stream()
                .filter(lot ->
                        lot.site().content() == null || lot.site().content().arrangement() != Arrangement.SINGLE)
                .filter(lot -> lot.tally().origin() != HeapRecording.Origin.ALIGNED)
                .toList();
        Map<String, Usage> ofSites = usageByLabel(chosen);
        List<Remedy> remedies = new ArrayList<>();
        for (List<Lot> alike : chosen.stream()
                .collect(Collectors.groupingBy(lot -> List.of(lot.site().label(), lot.request())))
                .values()) {
            String label = alike.getFirst().site().label();
            long request = alike.getFirst().request();
            long below = allocator.blockBelow(request);
            Usage usage = Usage.sum(alike.stream().map(Lot::usage));
            if (below > 0
                    && JUST_OVER_SHARE * (request - below) <= allocator.blockSize(request) - below
                    && 2 * usage.blockBytes()
                            >= ofSites.getOrDefault(label, Usage.NONE).blockBytes()) {
                remedies.add(new Remedy(
                        Remedy.Kind.REQUEST,
                        label,
                        alike.stream()
                                .mapToLong(lot -> lot.savedAt(below, allocator))
                                .sum(),
                        "%s of %s bytes: ask for %s less, and a block of %s would do for one of %s."
                                .formatted(
                                        Words.count(usage.blocks(), "request"),
                                        Words.number(request),
                                        Words.number(request - below),
                                        Words.number(below),
                                        Words.number(allocator.blockSize(request)))));
            }
        }
        return remedies;
    }

    private List<Profile.Estimate> estimates(List<Lot> lots, long pageSize) {
        return Allocators.all(toolchain.host().target(), pageSize).stream()
                .map(other -> new Profile.Estimate(
                        other.name(),
                        lots.stream()
                                .mapToLong(lot -> lot.blocks() * other.blockSize(lot.request()))
                                .sum()))
                .toList();
    }

    private static List<ModelCheck.Gap> gaps(RecordedRun run, HeapReader reader) {
        List<ModelCheck.Gap> gaps = new ArrayList<>();
        run.whyCutShort().ifPresent(why -> gaps.add(new ModelCheck.Gap("the rest of the run", why, true)));
        reader.ownAllocator()
                .ifPresent(function -> gaps.add(new ModelCheck.Gap(
                        "the blocks from " + function,
                        "that allocator is inside the executable, where the recorder cannot see it. Link it as a shared library, or use the system's",
                        true)));
        HeapRecording recording = run.recording();
        if (recording.isOutlived()) {
            gaps.add(new ModelCheck.Gap(
                    "the process that is still running",
                    "the program forked and ended, and only the first process is recorded. Keep it in the foreground",
                    true));
        } else if (recording.otherProcesses() > 0) {
            // A first process without debug information is most likely a shell, and not what the user wants to see.
            gaps.add(new ModelCheck.Gap(
                    "the processes that the program started",
                    "only the first process is recorded. If that is a script, make it exec the program",
                    !reader.describesExecutable()));
        }
        if (recording.forgottenBlocks() > 0) {
            gaps.add(new ModelCheck.Gap(
                    Words.count(recording.forgottenBlocks(), "freed block"),
                    "the program asked for so many different sizes that the recorder kept only their number",
                    false));
        }
        return gaps;
    }

    private static List<String> notes(HeapRecording recording, HeapReader reader) {
        return Stream.concat(
                        reader.notes().stream(),
                        recording.ending() == HeapRecording.Ending.SURVEYED
                                ? Stream.empty()
                                : Stream.of(
                                        "The values in the program's last blocks could not be read as it ended, so no advice rests on values."))
                .toList();
    }
}

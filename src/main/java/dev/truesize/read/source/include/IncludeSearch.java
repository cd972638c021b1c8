package dev.truesize.read.source.include;

import dev.truesize.input.MissingName;
import dev.truesize.input.SuggestedInclude;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.Toolchain;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Tries the likeliest headers, drops those that fail or add nothing, and tries the next likeliest for the names that remain. */
public final class IncludeSearch {
    private static final int MAX_PARSES = 6;

    /** The later parses only weed out. */
    private static final int PARSES_WITH_NEW_HEADERS = 3;

    /** Fewer constants than this are more likely to share their names by chance. */
    private static final int MIN_CONSTANTS = 3;

    private final Set<MissingName> wanted;
    private final Candidates candidates;
    private final Set<String> tried = new HashSet<>();

    private IncludeSearch(Set<MissingName> wanted, Candidates candidates) {
        this.wanted = wanted;
        this.candidates = candidates;
    }

    /** The result has been parsed without error, in its order, after the compilation's file. */
    public static List<SuggestedInclude> find(Set<MissingName> wanted, Compilation compilation, Toolchain toolchain) {
        return new IncludeSearch(wanted, new Candidates(IncludeFolders.headers(compilation, toolchain), wanted))
                .confirm(new Parser(compilation, toolchain, List.of()));
    }

    private List<SuggestedInclude> confirm(Parser parser) {
        List<SuggestedInclude> confirmed = List.of();
        List<String> headers = propose(wanted);
        for (int parses = 1; parses <= MAX_PARSES && !headers.isEmpty(); parses++) {
            IncludeTrial trial = new IncludeTrial(parser, headers, wanted);
            if (!trial.failed().isEmpty()) {
                headers = headers.stream()
                        .filter(header -> !trial.failed().contains(header))
                        .toList();
                // Without another parse, nothing would show which names are still missing.
                headers = headers.isEmpty() ? propose(wanted) : headers;
                continue;
            }
            List<SuggestedInclude> all =
                    headers.stream().map(header -> suggestion(header, trial)).toList();
            List<String> useful = all.stream()
                    .filter(one -> isWorthIncluding(one.declares()))
                    .map(SuggestedInclude::header)
                    .toList();
            confirmed = useful.size() == all.size() ? all : confirmed;
            List<String> more = parses < PARSES_WITH_NEW_HEADERS
                    ? propose(wanted.stream()
                            .filter(name -> !trial.declares(name))
                            .toList())
                    : List.of();
            if (more.isEmpty() && useful.size() == all.size()) {
                break;
            }
            headers = Stream.concat(useful.stream(), more.stream()).toList();
        }
        return confirmed;
    }

    /** A header's own names come before those of the headers that it happens to include. */
    private SuggestedInclude suggestion(String header, IncludeTrial trial) {
        return new SuggestedInclude(
                header,
                trial.broughtBy(header).stream()
                        .sorted(Comparator.comparing(name -> !candidates.proposes(header, name)))
                        .toList());
    }

    private List<String> propose(Collection<MissingName> names) {
        Map<String, List<MissingName>> byHeader = new TreeMap<>();
        names.forEach(name -> candidates
                .best(name, tried)
                .ifPresent(header ->
                        byHeader.computeIfAbsent(header, _ -> new ArrayList<>()).add(name)));
        byHeader.values().removeIf(promised -> !isWorthIncluding(promised));
        tried.addAll(byHeader.keySet());
        return List.copyOf(byHeader.keySet());
    }

    private boolean isWorthIncluding(List<MissingName> names) {
        return names.stream().anyMatch(name -> name.kind() != MissingName.Kind.CONSTANT)
                || names.size() >= MIN_CONSTANTS
                || 2 * names.size() >= wanted.size();
    }
}

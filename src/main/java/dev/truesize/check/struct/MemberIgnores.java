package dev.truesize.check.struct;

import dev.truesize.check.finding.Check;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.request.Rules;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Drops the findings about the members that a pair ignores. */
public final class MemberIgnores {
    private MemberIgnores() {}

    /** An ignore may be needed on one target only, so it is stale only if it matches on none. */
    public static List<Check> apply(List<Check> checks, Rules rules) {
        Set<String> used = new HashSet<>();
        checks.forEach(check -> check.findings().forEach(finding -> used.add(check.source() + " " + key(finding))));
        return checks.stream()
                .map(check -> {
                    List<String> ignored = rules.pairsFor(check.source()).stream()
                            .filter(pair -> pair.holdsOn(check.target()))
                            .flatMap(pair -> pair.ignored().stream())
                            .toList();
                    Stream<Finding> stale = ignored.stream()
                            .filter(key -> check.wasCompared() && used.add(check.source() + " " + key))
                            .map(key -> new Finding(
                                    key,
                                    Finding.Grade.UNUSED_IGNORE,
                                    "this ignore no longer matches any finding; remove it"));
                    return check.withFindings(Stream.concat(
                                    check.findings().stream()
                                            .filter(finding -> !check.wasJudged() || !ignored.contains(key(finding))),
                                    stale)
                            .toList());
                })
                .toList();
    }

    private static String key(Finding finding) {
        return switch (finding.grade()) {
            case TOO_SMALL, TOO_LARGE -> "size";
            case ALIGNMENT -> "alignment";
            default -> Objects.toString(finding.member(), "");
        };
    }
}

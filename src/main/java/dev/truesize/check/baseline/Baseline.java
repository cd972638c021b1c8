package dev.truesize.check.baseline;

import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import dev.truesize.evidence.Item;
import dev.truesize.model.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The file of {@code check --write-baseline}. Version 1 has findings alone, and version 2 the coverage too. */
public record Baseline(KnownFindings findings, Coverage coverage) {
    public static final Baseline NONE = new Baseline(KnownFindings.NONE, Coverage.NONE);

    private static final int VERSION = 2;
    private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

    /** Gson fills this in, and the records that follow. */
    record Stored(
            @Nullable Integer truesizeFindings,
            @Nullable List<@Nullable StoredFinding> known,
            @Nullable List<@Nullable StoredItem> compared,
            @Nullable List<@Nullable StoredItem> omitted) {}

    record StoredFinding(
            @Nullable String java,
            @Nullable String target,
            @Nullable String member,
            @Nullable String grade,
            @Nullable String figures,
            @Nullable List<@Nullable String> values) {}

    record StoredItem(
            @Nullable String kind,
            @Nullable String name,
            @Nullable String of,
            @Nullable List<@Nullable String> targets) {}

    public boolean isOfVersion1() {
        return findings.key() == KnownFindings.Key.NUMBERS_IN_MESSAGE;
    }

    public static Baseline parse(String text, String file) {
        try {
            return new Parser(file).parse(GSON.fromJson(text, Stored.class));
        } catch (JsonParseException e) {
            String cause =
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
            throw new InputException(
                    file + ": not a baseline of check: "
                            + cause.lines().findFirst().orElse(""),
                    e);
        }
    }

    private record Parser(String file) {
        Baseline parse(@Nullable Stored document) {
            Stored stored = require(document, "truesizeFindings");
            int version = require(stored.truesizeFindings(), "truesizeFindings");
            if (version < 1 || version > VERSION) {
                throw new InputException(
                        file + ": this truesize reads versions 1 to " + VERSION + " only; use a newer truesize");
            }
            KnownFindings.Key key = version == 1 ? KnownFindings.Key.NUMBERS_IN_MESSAGE : KnownFindings.Key.VALUES;
            return new Baseline(
                    new KnownFindings(
                            requireAll(stored.known(), "known")
                                    .map(one -> finding(one, key))
                                    .collect(Collectors.toSet()),
                            key),
                    version == 1
                            ? Coverage.NONE
                            : new Coverage(items(stored.compared(), "compared"), items(stored.omitted(), "omitted")));
        }

        private KnownFindings.Entry finding(StoredFinding stored, KnownFindings.Key key) {
            Stream<String> values = key == KnownFindings.Key.VALUES
                    ? requireAll(stored.values(), "values")
                    : Arrays.stream(require(stored.figures(), "figures").split(" "))
                            .filter(number -> !number.isEmpty());
            return new KnownFindings.Entry(
                    require(stored.java(), "java"),
                    require(stored.target(), "target"),
                    require(stored.member(), "member"),
                    require(stored.grade(), "grade"),
                    values.toList());
        }

        private Set<Coverage.Entry> items(@Nullable List<@Nullable StoredItem> stored, String key) {
            return requireAll(stored, key)
                    .flatMap(one -> {
                        Item.Kind kind = Arrays.stream(Item.Kind.values())
                                .filter(known -> known.label().equals(one.kind()))
                                .findFirst()
                                .orElse(null);
                        Item item = new Item(
                                require(kind, "kind"), require(one.name(), "name"), Objects.toString(one.of(), ""));
                        return requireAll(one.targets(), "targets").map(target -> new Coverage.Entry(item, target));
                    })
                    .collect(Collectors.toSet());
        }

        private <T> Stream<T> requireAll(@Nullable List<@Nullable T> values, String key) {
            return require(values, key).stream().map(value -> require(value, key));
        }

        private <T> T require(@Nullable T value, String key) {
            if (value == null) {
                throw new InputException(file + ": not a baseline of check, as \"" + key
                        + "\" is missing or wrong; write one with check --write-baseline");
            }
            return value;
        }
    }

    /** Sorted, with a line for each finding and item, so that a change makes a small diff. */
    public String text() {
        return "{\n  \"truesizeFindings\": " + VERSION
                + array("known", findings.entries().stream().map(GSON::toJson).sorted())
                + array("compared", lines(coverage.compared()))
                + array("omitted", lines(coverage.omitted()))
                + "\n}\n";
    }

    private static String array(String key, Stream<String> lines) {
        return lines.map(line -> "\n    " + line).collect(joining(",", ",\n  \"" + key + "\": [", "\n  ]"));
    }

    private static Stream<String> lines(Set<Coverage.Entry> entries) {
        Map<Item, List<@Nullable String>> targets = new LinkedHashMap<>();
        entries.stream()
                .sorted(Coverage.Entry.ORDER)
                .forEach(entry -> targets.computeIfAbsent(entry.item(), _ -> new ArrayList<>())
                        .add(entry.target()));
        return targets.keySet().stream()
                .map(item -> GSON.toJson(new StoredItem(
                        item.kind().label(),
                        item.name(),
                        item.place().isEmpty() ? null : item.place(),
                        targets.get(item))));
    }
}

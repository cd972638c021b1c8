package dev.truesize.compare;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.declared.TypeDetails;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A baseline as JSON, with a line for each member. docs/diff.md describes it. */
public final class BaselineFormat {

    private static final Gson GSON =
            new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

    /** Gson fills these in, and leaves null what the file lacks. */
    record Stored(
            @Nullable Integer truesizeBaseline, @Nullable Map<String, @Nullable StoredTarget> targets) {}

    record StoredTarget(
            @Nullable String allocator,
            @Nullable String origin,
            @Nullable Map<String, @Nullable StoredType> types,
            @Nullable Map<String, @Nullable StoredType> others,
            @Nullable Map<String, @Nullable String> unknown,
            @Nullable Map<String, @Nullable String> unknownPrivate,
            @Nullable Map<String, @Nullable String> skipped,
            @Nullable List<@Nullable String> undescribed) {

        static StoredTarget of(Baseline.OnTarget target) {
            return new StoredTarget(
                    target.allocator(),
                    label(Objects.requireNonNull(target.origin())),
                    stored(target.types(), StoredType::of),
                    unlessEmpty(stored(target.others(), StoredType::of)),
                    reasons(target.unknown(), false),
                    reasons(target.unknown(), true),
                    unlessEmpty(stored(target.skipped(), reason -> reason)),
                    StoredType.lines(target.undescribed(), name -> name));
        }

        private static @Nullable Map<String, @Nullable String> reasons(
                Map<String, Baseline.Missing> all, boolean isPrivate) {
            Map<String, Baseline.Missing> some = new LinkedHashMap<>(all);
            some.values().removeIf(one -> one.isPrivate() != isPrivate);
            return unlessEmpty(stored(some, Baseline.Missing::reason));
        }

        private Map<String, Baseline.Missing> missing() {
            Map<String, Baseline.Missing> all = new LinkedHashMap<>();
            if (unknown != null) {
                all.putAll(loaded(unknown, "unknown", reason -> new Baseline.Missing(reason, false)));
            }
            if (unknownPrivate != null) {
                all.putAll(loaded(unknownPrivate, "unknownPrivate", reason -> new Baseline.Missing(reason, true)));
            }
            return all;
        }

        Baseline.OnTarget load(int version, Location file) {
            Map<String, Baseline.Type> guarded = loaded(types, "types", type -> type.load(version, file));
            return version < 3
                    ? new Baseline.OnTarget(allocator, guarded)
                    : new Baseline.OnTarget(
                            allocator,
                            named(required(origin, "origin"), TypeDetails.Origin.values()),
                            guarded,
                            others == null ? Map.of() : loaded(others, "others", type -> type.load(version, file)),
                            missing(),
                            skipped == null ? Map.of() : loaded(skipped, "skipped", reason -> reason),
                            StoredType.items(undescribed, name -> name));
        }
    }

    private BaselineFormat() {}

    /** Only the newest version is written. */
    public static String write(Baseline baseline) {
        return GSON.toJson(new Stored(baseline.version(), stored(baseline.targets(), StoredTarget::of))) + "\n";
    }

    /** No source, compilation database or compiled file starts with a brace, or has the key of the version near its start. */
    public static boolean mayStartWith(String text) {
        return text.stripLeading().startsWith("{") || text.lastIndexOf("\"truesizeBaseline\"", 200) >= 0;
    }

    /** Reads a baseline; {@code file} is for errors. */
    public static Baseline parse(String text, String file) {
        try {
            JsonElement root = JsonParser.parseString(text);
            JsonElement version = root.isJsonObject() ? root.getAsJsonObject().get("truesizeBaseline") : null;
            if (version == null) {
                throw new InputException("not a baseline; make one with --write-baseline");
            }
            if (!version.toString().matches("\\d+")) {
                throw new InputException(
                        "the baseline is damaged: its version is " + version + ", and not a plain whole number");
            }
            if (IntStream.rangeClosed(1, Baseline.VERSION)
                    .noneMatch(known -> version.toString().equals(Integer.toString(known)))) {
                throw new InputException(
                        "the baseline has format version " + version + ", but the newest that this truesize reads is "
                                + Baseline.VERSION + "; use a newer truesize");
            }
            Baseline baseline = new Baseline(
                    version.getAsInt(),
                    loaded(
                            GSON.fromJson(text, Stored.class).targets(),
                            "targets",
                            target -> target.load(version.getAsInt(), new Location(file, 0))));
            if (baseline.knownTargets().isEmpty()) {
                throw new InputException("the baseline holds no target");
            }
            return baseline;
        } catch (JsonParseException e) {
            Matcher line = Pattern.compile("at line (\\d{1,9})").matcher(String.valueOf(e.getMessage()));
            throw new InputException(
                    new Location(file, line.find() ? Integer.parseInt(line.group(1)) : 0),
                    "the baseline is cut short or damaged" + (text.contains("\n<<<<<<<") ? " by a merge conflict" : "")
                            + ", or this is no baseline");
        } catch (InputException e) {
            throw new InputException(file + ": " + e.getMessage(), e);
        }
    }

    static String label(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    static <E extends Enum<E>> E named(String text, E[] values) {
        return Arrays.stream(values)
                .filter(value -> label(value).equals(text))
                .findFirst()
                .orElseThrow(() -> new InputException("the baseline is damaged: '" + text + "' is none of "
                        + Arrays.stream(values).map(BaselineFormat::label).toList()));
    }

    static <T> @Nullable Map<String, @Nullable T> unlessEmpty(Map<String, @Nullable T> entries) {
        return entries.isEmpty() ? null : entries;
    }

    static <A, B> Map<String, @Nullable B> stored(Map<String, A> entries, Function<A, B> convert) {
        Map<String, @Nullable B> converted = new LinkedHashMap<>();
        entries.forEach((name, value) -> converted.put(name, convert.apply(value)));
        return converted;
    }

    static <A, B> Map<String, B> loaded(
            @Nullable Map<String, @Nullable A> entries, String key, Function<A, B> convert) {
        Map<String, B> converted = new LinkedHashMap<>();
        for (Map.Entry<String, @Nullable A> entry : required(entries, key).entrySet()) {
            converted.put(entry.getKey(), convert.apply(required(entry.getValue(), entry.getKey())));
        }
        return converted;
    }

    static <T> T required(@Nullable T value, String key) {
        if (value == null) {
            throw new InputException("the baseline is damaged: \"" + key + "\" is missing");
        }
        return value;
    }
}

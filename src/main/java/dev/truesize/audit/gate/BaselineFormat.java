package dev.truesize.audit.gate;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A baseline as JSON, with a line for each member. docs/formats.md describes it. */
public final class BaselineFormat {

    private static final Pattern MEMBER =
            Pattern.compile("offset (\\d{1,18})(?::([1-7]))?, size (\\d{1,18})(?::([1-7]))?");
    private static final Gson GSON = new GsonBuilder()
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .serializeNulls()
            .create();

    /** Gson fills these in, and leaves null what the file lacks. */
    record Stored(
            @Nullable Integer truesizeBaseline, @Nullable Map<String, @Nullable StoredTarget> targets) {}

    record StoredTarget(
            @Nullable String allocator, @Nullable Map<String, @Nullable StoredType> types) {}

    record StoredType(
            @Nullable Long size,
            @Nullable Long block,
            @Nullable List<String> typedefs,
            @Nullable Map<String, @Nullable String> members) {}

    private BaselineFormat() {}

    public static String write(Baseline baseline) {
        return GSON.toJson(new Stored(
                        baseline.version(),
                        stored(
                                baseline.targets(),
                                target -> new StoredTarget(
                                        target.allocator(),
                                        stored(
                                                target.types(),
                                                type -> new StoredType(
                                                        type.size(),
                                                        type.block(),
                                                        type.typedefs(),
                                                        stored(type.members(), Baseline.Member::toString)))))))
                + "\n";
    }

    /** Reads a baseline; {@code file} is for errors. */
    public static Baseline parse(String text, String file) {
        try {
            JsonElement root = JsonParser.parseString(text);
            JsonElement version = root.isJsonObject() ? root.getAsJsonObject().get("truesizeBaseline") : null;
            if (version == null || !version.toString().matches("\\d+")) {
                throw new InputException("not a baseline; make one with --write-baseline");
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
                            target -> new Baseline.OnTarget(
                                    target.allocator(),
                                    loaded(
                                            target.types(),
                                            "types",
                                            type -> new Baseline.Type(
                                                    required(type.size(), "size"),
                                                    type.block(),
                                                    Objects.requireNonNullElse(type.typedefs(), List.of()),
                                                    loaded(type.members(), "members", BaselineFormat::member))))));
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

    private static Baseline.Member member(String text) {
        Matcher parts = MEMBER.matcher(text);
        if (!parts.matches()) {
            throw new InputException("the baseline is damaged: '" + text + "' is no offset and size");
        }
        return new Baseline.Member(bits(parts, 1), bits(parts, 3));
    }

    private static long bits(Matcher parts, int group) {
        return Byte.SIZE * Long.parseLong(parts.group(group))
                + Long.parseLong(Objects.requireNonNullElse(parts.group(group + 1), "0"));
    }

    private static <A, B> Map<String, @Nullable B> stored(Map<String, A> entries, Function<A, B> convert) {
        Map<String, @Nullable B> converted = new LinkedHashMap<>();
        entries.forEach((name, value) -> converted.put(name, convert.apply(value)));
        return converted;
    }

    private static <A, B> Map<String, B> loaded(
            @Nullable Map<String, @Nullable A> entries, String key, Function<A, B> convert) {
        Map<String, B> converted = new LinkedHashMap<>();
        for (Map.Entry<String, @Nullable A> entry : required(entries, key).entrySet()) {
            converted.put(entry.getKey(), convert.apply(required(entry.getValue(), entry.getKey())));
        }
        return converted;
    }

    private static <T> T required(@Nullable T value, String key) {
        if (value == null) {
            throw new InputException("the baseline is damaged: \"" + key + "\" is missing");
        }
        return value;
    }
}

package dev.truesize.profile.result;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.truesize.model.InputException;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A saved profile, as JSON. docs/formats.md describes it. */
public final class ProfileFormat {
    private static final int VERSION = 1;
    private static final String VERSION_KEY = "truesizeProfile";
    private static final Gson GSON =
            new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

    private ProfileFormat() {}

    public static String write(Profile profile) {
        JsonObject saved = new JsonObject();
        saved.addProperty(VERSION_KEY, VERSION);
        saved.asMap().putAll(GSON.toJsonTree(profile).getAsJsonObject().asMap());
        return GSON.toJson(saved) + "\n";
    }

    /** Whether a text is meant as JSON, which no table of counts is. */
    public static boolean recognises(String text) {
        return text.stripLeading().startsWith("{");
    }

    /** {@code file} is for errors. */
    public static Profile parse(String text, String file) {
        JsonObject saved = object(text, file);
        if (!(saved.get(VERSION_KEY) instanceof JsonPrimitive version && version.isNumber())) {
            throw new InputException(file + ": this is no saved profile. Make one with truesize profile --save");
        }
        if (!version.equals(new JsonPrimitive(VERSION))) {
            throw new InputException(file + ": this profile is of version " + version
                    + ", and this truesize reads version " + VERSION + ". Use a newer truesize");
        }
        Profile profile = bind(saved, file);
        firstDamage(GSON.toJsonTree(profile), saved, "$").ifPresent(path -> {
            throw new InputException(file + ": this profile is damaged: " + path
                    + " is missing or out of range. Save the profile again");
        });
        return profile;
    }

    /** Gson reads a number that is missing as 0, and cuts a fraction off, so what was read is held against the file. */
    private static Optional<String> firstDamage(JsonElement read, @Nullable JsonElement saved, String path) {
        if (read instanceof JsonObject object && saved instanceof JsonObject other) {
            return object.keySet().stream()
                    .flatMap(key -> firstDamage(object.get(key), other.get(key), path + "." + key).stream())
                    .findFirst();
        }
        if (read instanceof JsonArray array && saved instanceof JsonArray other) {
            return IntStream.range(0, array.size())
                    .boxed()
                    .flatMap(i -> firstDamage(array.get(i), other.get(i), path + "[" + i + "]").stream())
                    .findFirst();
        }
        boolean isNegative = read instanceof JsonPrimitive value && value.isNumber() && value.getAsLong() < 0;
        return read.equals(saved) && !isNegative ? Optional.empty() : Optional.of(path);
    }

    private static Profile bind(JsonObject saved, String file) {
        try {
            return requireNonNull(GSON.fromJson(saved, Profile.class));
        } catch (RuntimeException e) {
            // Gson wraps the refusal of a record's constructor in a plain RuntimeException.
            throw new InputException(
                    file
                            + ": this profile is damaged: a key is missing, or has a value of the wrong kind. Save the profile again",
                    e);
        }
    }

    private static JsonObject object(String text, String file) {
        try {
            return recognises(text) ? JsonParser.parseString(text).getAsJsonObject() : new JsonObject();
        } catch (JsonParseException e) {
            throw new InputException(
                    file + ": this profile is damaged or cut short: "
                            + String.valueOf(requireNonNullElse(e.getCause(), e).getMessage())
                                    .lines()
                                    .findFirst()
                                    .orElse(""),
                    e);
        }
    }
}

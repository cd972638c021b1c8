package dev.truesize.read.project.database;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.truesize.model.InputException;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a compilation database.
 *
 * @param directory where the command runs, as an absolute path
 * @param words the command, with the words of its response files in their places
 */
record Entry(Path directory, Path file, List<String> words) {
    static List<Entry> allIn(Path database) {
        JsonElement json;
        try {
            json = JsonParser.parseString(UserFiles.text(database));
        } catch (JsonParseException e) {
            String cause =
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
            throw new InputException(
                    database + ": not a compilation database: "
                            + cause.lines().findFirst().orElse(""),
                    e);
        }
        if (!json.isJsonArray() && !json.isJsonNull()) {
            throw new InputException(database + ": not a compilation database, which is an array of entries");
        }
        if (json.isJsonNull() || json.getAsJsonArray().isEmpty()) {
            throw new InputException(database + ": lists no file");
        }
        List<Entry> entries = new ArrayList<>();
        for (JsonElement element : json.getAsJsonArray()) {
            String place = database + ": entry " + (entries.size() + 1);
            entries.add(of(element.isJsonObject() ? element.getAsJsonObject() : new JsonObject(), database, place));
        }
        return entries;
    }

    private static Entry of(JsonObject entry, Path database, String place) {
        List<String> words = entry.has("arguments") && entry.get("arguments").isJsonArray()
                ? entry.getAsJsonArray("arguments").asList().stream()
                        .map(word -> text(word, place))
                        .toList()
                : CommandWords.split(text(entry.get("command"), place));
        Path directory = database.toAbsolutePath()
                .resolveSibling(entry.has("directory") ? text(entry.get("directory"), place) : ".");
        if (words.isEmpty()) {
            throw new InputException(place + " has an empty command");
        }
        return new Entry(
                directory,
                directory.resolve(text(entry.get("file"), place)),
                CommandWords.withResponseFiles(words, directory));
    }

    private static String text(@Nullable JsonElement value, String place) {
        if (value == null || !value.isJsonPrimitive()) {
            throw new InputException(place + " needs \"file\", and \"command\" or \"arguments\"");
        }
        if (value.getAsString().contains("\0")) {
            throw new InputException(place + " holds a NUL character");
        }
        return value.getAsString();
    }
}

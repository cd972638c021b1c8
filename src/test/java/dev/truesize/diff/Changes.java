package dev.truesize.diff;

import com.google.gson.JsonObject;
import dev.truesize.testing.Truesize;
import java.util.List;
import java.util.stream.Stream;

/** Runs {@code diff}, and gives its JSON as short lines. */
record Changes(Truesize.Run run) {
    static Changes between(Object... args) {
        return new Changes(Truesize.run(Stream.of(Stream.of("diff", "--format", "json"), Stream.of(args))
                .flatMap(words -> words)
                .toArray()));
    }

    Changes exits(int code) {
        run.exits(code);
        return this;
    }

    List<JsonObject> all() {
        return Truesize.objects(run.json(), "changes");
    }

    /** Such as {@code struct point: x member-moved}. */
    List<String> lines() {
        return all().stream()
                .map(change -> text(change, "type") + ": "
                        + (change.get("member").isJsonNull() ? "" : text(change, "member") + " ")
                        + text(change, "kind"))
                .toList();
    }

    /** Such as {@code struct point > struct line}. */
    List<String> reaches() {
        return Truesize.objects(run.json(), "reaches").stream()
                .map(reach -> text(reach, "cause") + " > " + text(reach, "type"))
                .toList();
    }

    long compared() {
        return run.json().getAsJsonObject("account").get("compared").getAsLong();
    }

    List<String> notCompared() {
        return Truesize.objects(run.json().getAsJsonObject("account"), "omissions").stream()
                .map(omission -> text(omission, "name") + ": " + text(omission, "reason"))
                .toList();
    }

    static String text(JsonObject object, String key) {
        return object.get(key).getAsString();
    }
}

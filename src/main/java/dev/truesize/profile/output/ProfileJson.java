package dev.truesize.profile.output;

import dev.truesize.profile.result.Profile;
import dev.truesize.profile.result.ProfileResult;
import dev.truesize.profile.result.Usage;
import dev.truesize.report.Json;
import dev.truesize.report.VerdictReport;
import java.io.PrintWriter;

/** A profile as the JSON that scripts read. docs/formats.md describes it. */
public final class ProfileJson {
    private ProfileJson() {}

    public static void print(ProfileResult result, PrintWriter out) {
        Profile profile = result.profile();
        Json.document(out, json -> {
            new VerdictReport(result.verdict())
                    .put(json)
                    .put("program", profile.program())
                    .put("target", profile.target())
                    .put("at", profile.at().label())
                    .put("allocator", profile.allocator())
                    .put("programExit", profile.programExit());
            put(json, profile.usage())
                    .objects("types", profile.types(), type -> put(json, type))
                    .objects("untyped", profile.untyped(), site -> put(json, site))
                    .objects(
                            "sizeClasses",
                            profile.sizeClasses(),
                            size -> put(json.put("blockSize", size.blockSize()), size.usage()))
                    .objects(
                            "advice",
                            profile.remedies(),
                            remedy -> json.put("kind", remedy.kind().label())
                                    .put("subject", remedy.subject())
                                    .put("savedBytes", remedy.savedBytes())
                                    .putKnown(
                                            "savedPercent",
                                            Math.round(1000.0
                                                            * remedy.savedBytes()
                                                            / Math.max(
                                                                    1,
                                                                    profile.usage()
                                                                            .blockBytes()))
                                                    / 10.0)
                                    .put("change", remedy.change()))
                    .objects(
                            "allocators",
                            profile.estimates(),
                            estimate -> json.put("allocator", estimate.allocator())
                                    .put("blockBytes", estimate.blockBytes()))
                    .put("blocksCompared", profile.check().compared())
                    .objects(
                            "mismatches",
                            profile.check().differences(),
                            one -> json.put("request", one.request())
                                    .put("predicted", one.predicted())
                                    .put("measured", one.measured())
                                    .put("blocks", one.blocks()))
                    .strings("notes", profile.notes());
            if (result.earlier() != null) {
                json.objects(
                        "changes",
                        result.changes(),
                        change -> json.put("name", change.name())
                                .put("blockBytes", change.blockBytes())
                                .object("before", () -> put(json, change.before()))
                                .object("after", () -> put(json, change.after())));
            }
        });
    }

    private static void put(Json json, Profile.Type type) {
        json.put("name", type.name())
                .put("location", type.location().isEmpty() ? null : type.location())
                .put("size", type.size())
                .put("instances", type.instances());
        put(json, type.usage())
                .put("dataBytes", type.dataBytes())
                .put("paddingBytes", type.paddingBytes())
                .put("roundingBytes", type.usage().roundingBytes())
                .objects("sites", type.sites(), site -> put(json, site));
    }

    private static void put(Json json, Profile.Site site) {
        put(json.put("site", site.site()), site.usage());
    }

    private static Json put(Json json, Usage usage) {
        return json.put("blocks", usage.blocks())
                .put("requestedBytes", usage.requestedBytes())
                .put("blockBytes", usage.blockBytes());
    }

    private static void put(Json json, ProfileResult.Figures figures) {
        json.put("size", figures.size()).put("instances", figures.instances()).put("blockBytes", figures.blockBytes());
    }
}

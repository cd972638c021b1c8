package dev.truesize.profile.output;

import dev.truesize.profile.result.Profile;
import dev.truesize.profile.result.ProfileResult;
import dev.truesize.profile.result.Usage;
import dev.truesize.report.Json;
import dev.truesize.report.Words;
import dev.truesize.report.html.HtmlPage;
import dev.truesize.report.sheet.Row;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A profile as an HTML page: a picture of the heap, in which each type leads to its byte map. */
public final class ProfileHtml {
    private final ProfileResult result;
    private final Profile profile;
    private final ProfileWords words;
    private final Json json;

    private ProfileHtml(ProfileResult result, Json json) {
        this.result = result;
        this.profile = result.profile();
        this.words = new ProfileWords(result);
        this.json = json;
    }

    public static void print(ProfileResult result, PrintWriter out) {
        HtmlPage.printFor(
                "profile", List.of(result.profile().target()), out, json -> new ProfileHtml(result, json).put());
    }

    private void put() {
        json.put("ok", result.verdict().ok())
                .put("conclusion", words.conclusion())
                .strings("failures", words.differences())
                .strings(
                        "summary",
                        Stream.of(
                                        Stream.of(words.heading()),
                                        Stream.ofNullable(result.earlier()).map(words::against),
                                        words.remarks().stream())
                                .flatMap(lines -> lines)
                                .toList())
                .objects(
                        "types",
                        profile.types().stream()
                                .filter(type -> !type.members().isEmpty())
                                .toList(),
                        this::put)
                .array("heap", this::putPicture)
                .array("tables", this::putTables);
    }

    /** The pieces of the picture. {@code type} says whether the name is that of a type with a byte map. */
    private void putPicture() {
        profile.types()
                .forEach(type -> putPiece(type.name(), !type.members().isEmpty(), type.usage(), type.paddingBytes()));
        profile.untyped().forEach(site -> putPiece(site.site(), false, site.usage(), 0));
    }

    private void putPiece(String name, boolean hasMap, Usage usage, long paddingBytes) {
        json.object(() -> json.put("name", name)
                .put("type", hasMap)
                .put("bytes", usage.blockBytes())
                .put("padding", paddingBytes)
                .put("rounding", usage.roundingBytes())
                .put("share", words.share(usage.blockBytes())));
    }

    private void putTables() {
        putTable(
                "What changed",
                "",
                result.changes(),
                change -> List.of(
                        ProfileWords.signed(change.blockBytes()),
                        ProfileWords.fromTo(
                                change.before().blockBytes(), change.after().blockBytes()),
                        change.name()));
        putTable(
                "What would help",
                ProfileWords.ONE_RUN,
                profile.remedies(),
                remedy -> sized(remedy.savedBytes(), remedy.subject() + ", " + remedy.change()));
        putTable(
                "Without a known type, by site",
                "",
                profile.untyped(),
                site -> sized(site.usage().blockBytes(), site.site()));
        putTable(
                "The same requests under each allocator",
                ProfileWords.ESTIMATES,
                profile.estimates(),
                estimate -> sized(estimate.blockBytes(), estimate.allocator()));
    }

    private List<String> sized(long bytes, String text) {
        return List.of(Words.number(bytes), words.share(bytes), text);
    }

    private <T> void putTable(String title, String note, List<T> items, Function<T, List<String>> cells) {
        if (!items.isEmpty()) {
            json.object(() -> json.put("title", title)
                    .put("note", note)
                    .array(
                            "rows",
                            () -> items.forEach(
                                    item -> json.tuple(cells.apply(item).toArray()))));
        }
    }

    private void put(Profile.Type type) {
        Usage usage = type.usage();
        String totals = "%s in %s, %s bytes in all (%s): %s of data, %s of padding and %s of rounding."
                .formatted(
                        Words.count(type.instances(), "instance"),
                        Words.count(usage.blocks(), "block"),
                        Words.number(usage.blockBytes()),
                        words.share(usage.blockBytes()),
                        Words.number(type.dataBytes()),
                        Words.number(type.paddingBytes()),
                        Words.number(usage.roundingBytes()));
        json.put("name", type.name())
                .put("location", type.location())
                .strings("aliases", List.of())
                .put("bytes", usage.blockBytes())
                .strings(
                        "sentences",
                        Stream.of(
                                        Stream.of(totals),
                                        profile.remedies().stream()
                                                .filter(remedy ->
                                                        remedy.subject().equals(type.name()))
                                                .map(remedy -> "To save " + Words.count(remedy.savedBytes(), "byte")
                                                        + ", " + remedy.change()),
                                        type.sites().stream()
                                                .map(site ->
                                                        Words.count(site.usage().blockBytes(), "byte") + " from "
                                                                + site.site()))
                                .flatMap(lines -> lines)
                                .toList())
                .objects("views", List.of(type), this::putView);
    }

    /** In the form of {@link HtmlTypes}. The map shows the block only where each instance has one to itself. */
    private void putView(Profile.Type type) {
        Usage usage = type.usage();
        boolean hasOwnBlocks = usage.blocks() > 0 && usage.requestedBytes() == usage.blocks() * type.size();
        json.strings("targets", List.of(profile.target()))
                .put("size", type.size())
                .put("padding", type.paddingBits() / Byte.SIZE)
                .put("known", true)
                .putKnown("block", hasOwnBlocks ? usage.blockBytes() / usage.blocks() : null)
                .put("closing", "sizeof " + type.size() + ", with " + Words.amount(type.paddingBits()) + " of padding")
                .strings("notes", List.of())
                .array(
                        "rows",
                        () -> type.members()
                                .forEach(member -> json.tuple(
                                        member.kind().name(),
                                        member.depth(),
                                        member.bitOffset(),
                                        member.bitSize(),
                                        Words.offset(member.bitOffset(), member.kind() == Row.Kind.BIT_FIELD),
                                        Words.size(member.bitSize(), member.kind() == Row.Kind.BIT_FIELD),
                                        member.type(),
                                        member.name(),
                                        "",
                                        member.inherited() ? 1 : 0)));
    }
}

package dev.truesize.report.html;

import dev.truesize.layout.LaidOutObjCClass;
import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.LaidOutType;
import dev.truesize.malloc.Allocator;
import dev.truesize.model.Range;
import dev.truesize.report.Json;
import dev.truesize.report.sheet.CaveatWords;
import dev.truesize.report.sheet.Row;
import dev.truesize.report.sheet.Sheet;
import dev.truesize.report.sheet.SheetOptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes types as the data that the page draws from. Figures come as text too, as JavaScript would round large ones. */
public final class HtmlTypes {
    private static final int STEPS_EACH_WAY = 4;

    private final Json json;
    private final SheetOptions options;
    private final boolean namesBlocks;

    /** The size classes around each block that a type has, by allocator and block. */
    private final Map<String, List<Long>> stairs = new LinkedHashMap<>();

    public HtmlTypes(Json json) {
        this(json, SheetOptions.BRIEF);
    }

    /** {@code options} say whether blocks are explained. */
    public HtmlTypes(Json json, SheetOptions options) {
        this(json, options, true);
    }

    private HtmlTypes(Json json, SheetOptions options, boolean namesBlocks) {
        this.json = json;
        this.options = options;
        this.namesBlocks = namesBlocks;
    }

    /** For a job that looks for no allocator, and so must not say that none is known. */
    public static HtmlTypes withoutBlocks(Json json) {
        return new HtmlTypes(json, SheetOptions.BRIEF, false);
    }

    /** The members of one type's object, from its sheet on each target. */
    public void put(List<Sheet> sheets) {
        LaidOutType type = sheets.getFirst().type();
        // In C a bare tag names nothing, or something else.
        boolean tagIsName = type instanceof LaidOutSwiftType
                || (type instanceof LaidOutRecord record && record.record().cpp() != null);
        json.put("name", type.name())
                .put("location", type.location().toString())
                .strings("aliases", tagIsName ? type.names() : type.typedefs())
                .put("differs", Sheet.alike(sheets).size() > 1)
                .strings(
                        "doubts",
                        sheets.stream()
                                .flatMap(sheet -> CaveatWords.doubt(sheet.type()).stream())
                                .distinct()
                                .toList());
        putViews("views", sheets);
        if (type instanceof LaidOutObjCClass objc) {
            json.objects(
                    "lineage",
                    objc.lineage(),
                    one -> json.put("name", one.name())
                            .put(
                                    "assumed",
                                    CaveatWords.assumedSuperclass(one.declaration())
                                            .orElse(null)));
        }
    }

    /** One view for each group of targets that agree on the layout and the block. */
    public void putViews(String key, List<Sheet> sheets) {
        List<List<Sheet>> groups = Sheet.alike(sheets).stream()
                .flatMap(group -> Sheet.byBlock(group).values().stream())
                .toList();
        json.objects(key, groups, group -> {
            Sheet sheet = group.getFirst();
            Range block = sheet.type().block();
            Allocator allocator = sheet.type().prediction().allocator();
            json.strings(
                            "targets",
                            group.stream()
                                    .map(one -> one.type().target().name())
                                    .toList())
                    .put("size", sheet.size())
                    .put("padding", sheet.paddingBits() / Byte.SIZE)
                    .put("known", sheet.type().isSized())
                    .put("relative", sheet.type().hasRelativeOffsets())
                    .putKnown("block", block == null ? null : block.min())
                    .put("closing", sheet.sizes() + (namesBlocks ? ", " + sheet.blockSummary() : ""))
                    .strings("notes", Sheet.sentences(group, options));
            if (allocator != null && block != null) {
                String name = allocator.name() + " " + sheet.type().target().arch() + " " + block.min();
                stairs.computeIfAbsent(name, _ -> around(allocator, block.min()));
                json.put("allocator", allocator.name())
                        .putKnown("request", sheet.type().request())
                        .put("stairs", name);
            }
            json.array(
                    "rows",
                    () -> sheet.rows()
                            .forEach(row -> json.tuple(
                                    row.kind().name(),
                                    row.depth(),
                                    row.bitOffset(),
                                    row.bitSize(),
                                    sheet.offsetOf(row),
                                    row.sizeInWords(),
                                    row.type(),
                                    row.name(),
                                    (row.remark() + " " + row.explanation()).strip(),
                                    row.inherited() ? 1 : 0,
                                    row.origin() == Row.Origin.BASE ? 1 : 0,
                                    row.innerPaddingBits())));
        });
    }

    /** Call this after the last type. */
    public void putStairs() {
        json.object(
                "stairs",
                () -> stairs.forEach((name, classes) -> json.array(name, () -> classes.forEach(json::element))));
    }

    /** The size classes around a block. The first class is where the lowest step starts. */
    private static List<Long> around(Allocator allocator, long block) {
        List<Long> classes = new ArrayList<>(List.of(block));
        while (classes.size() <= STEPS_EACH_WAY && classes.getFirst() > 0) {
            classes.addFirst(allocator.blockBelow(classes.getFirst()));
        }
        while (classes.size() < 2 * STEPS_EACH_WAY) {
            classes.add(allocator.blockSize(classes.getLast() + 1));
        }
        return classes;
    }
}

package dev.truesize.report.sheet;

import static dev.truesize.model.Sizes.bits;
import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.Item;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.Prediction;
import dev.truesize.layout.record.Basis;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.malloc.Allocator;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.Location;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.Range;
import dev.truesize.model.RecordType;
import dev.truesize.report.Words;
import dev.truesize.target.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One type on one target, ready to print in any form.
 *
 * @param aliases the other names that a member's type may have for it
 * @param size the bytes that the rows cover
 * @param paddingBits that inside its members too
 * @param request what the allocator is asked for; null if that cannot be known
 * @param sizes the closing line, up to the block
 * @param explanation the sentences before the closing line
 * @param lineage a class's ancestors and itself, root first; empty for a record
 */
public record Sheet(
        Prediction prediction,
        Kind kind,
        String name,
        List<String> aliases,
        Location location,
        List<Row> rows,
        long size,
        long paddingBits,
        @Nullable Long request,
        String sizes,
        List<String> explanation,
        List<String> lineage) {

    public static final String NO_TYPES =
            "No struct, union or class is defined here. In source, --all adds those of included headers.";

    public enum Kind {
        RECORD,
        CLASS,
        /** A class whose offsets count from its first own ivar. */
        RELATIVE_CLASS
    }

    public static Sheet of(NamedRecord record, Prediction prediction, SheetOptions options) {
        Layouts layouts = prediction.layouts();
        RecordLayout layout = layouts.of(record);
        Shape shape = prediction.shapeOf(record);
        layouts.requireWalkable(record, options.reach());
        List<Row> rows = new Rows(layouts, options).record(layout).list();
        List<String> sentences = new ArrayList<>(CaveatWords.sentences(record.caveats()));
        boolean fromCompiler = layouts.basisOf(record.type()) == Basis.COMPILER;
        if (record.caveats().otherLanguage()) {
            sentences.add("This type is of another language than C or C++. The figures are its compiler's.");
        } else if (fromCompiler) {
            sentences.add(
                    record.record().stored() != null
                            ? "These figures are the compiler's: the model does not reproduce them."
                            : "These figures rest on the compiler's for a part that the model does not reproduce.");
        }
        if (options.explain()) {
            sentences.add(Explanations.ofAlignment(record, layout, shape.align()));
        }
        long paddingBits = layouts.paddingBits(record.type());
        String padding = padding(paddingBits, rows);
        if (fromCompiler && hidesPadding(record.type(), Collections.newSetFromMap(new IdentityHashMap<>()))) {
            padding = paddingBits == 0 ? "padding unknown" : padding + ", or more";
        }
        String sizes = "sizeof %s (%s), align %s%s"
                .formatted(shape.size(), padding, shape.align(), record.hasInferredAlignment() ? " (inferred)" : "");
        // In C a bare tag names nothing, or something else.
        List<String> aliases = record.record().cpp() == null ? record.aliases() : record.names();
        return new Sheet(
                prediction.forRecord(record),
                Kind.RECORD,
                record.name(),
                aliases,
                record.location(),
                rows,
                shape.size(),
                paddingBits,
                shape.size(),
                sizes,
                sentences,
                List.of());
    }

    /** Every type's sheets, one for each target that declares it. They are built only when asked for. */
    public static List<Supplier<List<Sheet>>> byType(List<Prediction> predictions, SheetOptions options) {
        Map<String, List<Supplier<Sheet>>> types = new LinkedHashMap<>();
        for (Prediction prediction : predictions) {
            Map<String, Integer> seen = new HashMap<>();
            BiConsumer<String, Supplier<Sheet>> add = (name, sheet) -> types.computeIfAbsent(
                            name + "#" + seen.merge(name, 1, Integer::sum), _ -> new ArrayList<>())
                    .add(sheet);
            prediction
                    .listedRecords()
                    .forEach(record -> add.accept(record.name(), () -> of(record, prediction, options)));
            prediction
                    .classes()
                    .listed()
                    .forEach(layout -> add.accept(layout.name(), () -> new ObjCSheets(prediction, options).of(layout)));
        }
        return types.values().stream()
                .<Supplier<List<Sheet>>>map(
                        sheets -> () -> sheets.stream().map(Supplier::get).toList())
                .toList();
    }

    /** The same for every type that is verified, listed or not, and told apart as a verdict counts them. */
    public static Map<Item, List<Supplier<Sheet>>> byItem(List<Prediction> predictions, SheetOptions options) {
        Map<Item, List<Supplier<Sheet>>> types = new LinkedHashMap<>();
        BiConsumer<Item, Supplier<Sheet>> add = (item, sheet) ->
                types.computeIfAbsent(item, _ -> new ArrayList<>()).add(sheet);
        for (Prediction prediction : predictions) {
            prediction
                    .declarations()
                    .records()
                    .forEach(record -> add.accept(
                            Item.type(record.name(), record.location()), () -> of(record, prediction, options)));
            prediction
                    .classes()
                    .listed()
                    .forEach(layout -> add.accept(
                            Item.type(layout.name(), layout.declaration().location()),
                            () -> new ObjCSheets(prediction, options).of(layout)));
        }
        return types;
    }

    /** The notes on how the files were read. */
    public static List<String> notes(List<Prediction> predictions) {
        return predictions.stream()
                .flatMap(prediction -> prediction.declarations().notes().stream())
                .distinct()
                .map(note -> "note: " + note)
                .toList();
    }

    public static List<String> skipped(List<Prediction> predictions) {
        return predictions.stream()
                .flatMap(prediction -> prediction.declarations().unread().stream())
                .distinct()
                .map(one -> "skipped " + one.name() + " (" + one.location() + "): " + one.reason())
                .toList();
    }

    /** Sorts one type's sheets into groups with identical layouts. */
    public static List<List<Sheet>> alike(List<Sheet> sheets) {
        if (sheets.size() == 1) {
            return List.of(sheets);
        }
        Map<List<Object>, List<Sheet>> groups = new LinkedHashMap<>();
        sheets.forEach(sheet -> groups.computeIfAbsent(
                        List.of(sheet.places(), sheet.sizes, sheet.explanation), _ -> new ArrayList<>())
                .add(sheet));
        return List.copyOf(groups.values());
    }

    public static String targets(List<Sheet> sheets) {
        return sheets.stream().map(sheet -> sheet.prediction.target().name()).collect(joining(", "));
    }

    public String offsetOf(Row row) {
        return (kind == Kind.RELATIVE_CLASS ? "+" : "")
                + Words.offset(row.bitOffset(), row.kind() == Row.Kind.BIT_FIELD);
    }

    public List<Row> places() {
        return rows.stream().map(Row::placeOnly).toList();
    }

    @Nullable
    public Range block() {
        return request == null ? null : prediction.block(request);
    }

    /** The end of the closing line. */
    public String blockSummary() {
        Allocator allocator = prediction.allocator();
        Range block = block();
        if (allocator == null) {
            return "no allocator known";
        }
        if (block == null) {
            return "malloc_size unknown";
        }
        String lost = " (" + lost(bits(block.min() - size), "rounding") + (block.isExact() ? ")" : ", or more)");
        return (kind == Kind.RECORD
                        ? allocator.name() + " block " + block
                        : "malloc_size " + block + " from the " + allocator.name() + " allocator")
                + lost;
    }

    /** Says so when some of the padding shows in no row. */
    private static String padding(long bits, List<Row> rows) {
        long shown = rows.stream()
                .filter(row -> row.isGap() || row.name().equals(Field.FILLER_LABEL))
                .mapToLong(Row::bitSize)
                .sum();
        return lost(bits, "padding")
                + (bits <= shown ? "" : shown == 0 ? " inside members" : ", partly inside members");
    }

    private static boolean hidesPadding(CType type, Set<RecordType> seen) {
        if (!(type.innermost() instanceof RecordType record) || !seen.add(record)) {
            return false;
        }
        RecordType.Stored stored = record.stored();
        return (stored != null
                        && stored.hidden().stream().anyMatch(part -> part.kind().hidesPadding()))
                || record.fields().stream().anyMatch(field -> hidesPadding(field.type(), seen))
                || record.asClass().bases().stream().anyMatch(base -> hidesPadding(base.type(), seen));
    }

    private static String lost(long bits, String cause) {
        return (bits == 0 ? "none" : bits % Byte.SIZE == 0 ? Words.number(bits / Byte.SIZE) : Words.amount(bits))
                + " lost to " + cause;
    }
}

package dev.truesize.report.sheet;

import static dev.truesize.model.Sizes.bits;
import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.Item;
import dev.truesize.layout.LaidOutObjCClass;
import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Prediction;
import dev.truesize.layout.record.Basis;
import dev.truesize.malloc.Allocator;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.Range;
import dev.truesize.model.RecordType;
import dev.truesize.report.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One type on one target, ready to print in any form.
 *
 * @param size the bytes that the rows cover
 * @param paddingBits the padding between members, and inside them
 * @param sizes the closing line, up to the block
 * @param explanation the sentences before the closing line
 */
public record Sheet(
        LaidOutType type, List<Row> rows, long size, long paddingBits, String sizes, List<String> explanation) {
    public static final String NO_TYPES =
            "No struct, union or class is defined here. In source, --all adds those of included headers.";

    public static Sheet of(LaidOutType type, SheetOptions options) {
        return switch (type) {
            case LaidOutRecord record -> ofRecord(record, options);
            case LaidOutObjCClass objc -> ObjCSheets.of(objc, options);
            case LaidOutSwiftType swift -> SwiftSheets.of(swift, options);
        };
    }

    private static Sheet ofRecord(LaidOutRecord type, SheetOptions options) {
        NamedRecord record = type.declaration();
        List<Row> rows = new Rows(options).record(type).list();
        List<String> sentences = new ArrayList<>(CaveatWords.sentences(record.caveats()));
        boolean fromCompiler = type.basis() == Basis.COMPILER;
        if (record.caveats().otherLanguage()) {
            sentences.add("This type is of another language than C or C++. The figures are its compiler's.");
        } else if (fromCompiler) {
            sentences.add(
                    record.record().stored() != null
                            ? "These figures are the compiler's: the model does not reproduce them."
                            : "These figures rest on the compiler's for a part that the model does not reproduce.");
        }
        if (options.explain()) {
            sentences.add(Explanations.ofAlignment(type));
        }
        long paddingBits = type.layouts().paddingBits(record.type());
        String padding = padding(paddingBits, rows);
        if (mayHaveMorePadding(type)) {
            padding = paddingBits == 0 ? "padding unknown" : padding + ", or more";
        }
        String sizes = "sizeof %s (%s), align %s%s"
                .formatted(type.size(), padding, type.align(), record.hasInferredAlignment() ? " (inferred)" : "");
        return new Sheet(type, rows, type.size(), paddingBits, sizes, sentences);
    }

    /** Every type's sheets, one for each target that declares it. They are built only when asked for. */
    public static List<Supplier<List<Sheet>>> byType(List<Prediction> predictions, SheetOptions options) {
        record Key(String name, int occurrence) {}
        Map<Key, List<LaidOutType>> types = new LinkedHashMap<>();
        for (Prediction prediction : predictions) {
            Map<String, Integer> seen = new HashMap<>();
            for (LaidOutType type : prediction.types()) {
                types.computeIfAbsent(
                                new Key(type.name(), seen.merge(type.name(), 1, Integer::sum)), _ -> new ArrayList<>())
                        .add(type);
            }
        }
        return types.values().stream()
                .<Supplier<List<Sheet>>>map(forms ->
                        () -> forms.stream().map(type -> of(type, options)).toList())
                .toList();
    }

    /** The sheets of every type that is verified, listed or not, keyed as a verdict counts types. */
    public static Map<Item, List<Supplier<Sheet>>> byItem(List<Prediction> predictions, SheetOptions options) {
        Map<Item, List<Supplier<Sheet>>> types = new LinkedHashMap<>();
        for (Prediction prediction : predictions) {
            for (LaidOutType type : prediction.verifiedTypes()) {
                types.computeIfAbsent(Item.type(type.name(), type.location()), _ -> new ArrayList<>())
                        .add(() -> of(type, options));
            }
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

    /** Every sentence about a type on targets that agree on its layout: the text and the page both print these. */
    public static List<String> sentences(List<Sheet> alike, SheetOptions options) {
        Stream<String> ofBlocks = options.explain()
                ? alike.stream().flatMap(sheet -> Explanations.ofBlock(sheet.type).stream())
                : Stream.empty();
        return Stream.concat(alike.getFirst().explanation.stream(), ofBlocks)
                .distinct()
                .toList();
    }

    public static String targets(List<Sheet> sheets) {
        return sheets.stream().map(sheet -> sheet.type.target().name()).collect(joining(", "));
    }

    /** Under a superclass of unknown size, offsets count from the first own ivar. */
    public String offsetOf(Row row) {
        if (!row.isPlaced()) {
            return "?";
        }
        return (type.hasRelativeOffsets() ? "+" : "") + Words.offset(row.bitOffset(), row.kind() == Row.Kind.BIT_FIELD);
    }

    public List<Row> places() {
        return rows.stream().map(Row::placeOnly).toList();
    }

    /** The end of the closing line. */
    public String blockSummary() {
        Allocator allocator = type.prediction().allocator();
        Range block = type.block();
        if (!type.isAllocated()) {
            return "no block of its own";
        }
        if (allocator == null) {
            return "no allocator known";
        }
        if (block == null) {
            return "malloc_size unknown";
        }
        String lost = " (" + lost(bits(block.min() - size), "rounding") + (block.isExact() ? ")" : ", or more)");
        return (type instanceof LaidOutRecord
                        ? allocator.name() + " block " + block
                        : "malloc_size " + block + " from the " + allocator.name() + " allocator")
                + lost;
    }

    /** Groups sheets by the block in their closing line. */
    public static Map<String, List<Sheet>> byBlock(List<Sheet> sheets) {
        return sheets.stream()
                .collect(Collectors.groupingBy(Sheet::blockSummary, LinkedHashMap::new, Collectors.toList()));
    }

    /** Says so when some of the padding shows in no row. */
    static String padding(long bits, List<Row> rows) {
        long shown = rows.stream()
                .filter(row -> row.isGap() || row.name().equals(Field.FILLER_LABEL))
                .mapToLong(Row::bitSize)
                .sum();
        return lost(bits, "padding")
                + (bits <= shown ? "" : shown == 0 ? " inside members" : ", partly inside members");
    }

    /** Whether the padding that was counted is only a lower bound, as some part's members are unknown. */
    static boolean mayHaveMorePadding(LaidOutRecord type) {
        return type.basis() == Basis.COMPILER
                && hidesPadding(type.record(), Collections.newSetFromMap(new IdentityHashMap<>()));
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

package dev.truesize.read.clang;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_AlignedAttr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_PackedAttr;

import dev.truesize.model.CType;
import dev.truesize.model.RecordType;
import dev.truesize.target.LayoutFlags;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what the source asks of a layout: packing and alignment. Most files need no {@link PragmaProbe} for it. */
final class AttributeReader {
    private final Parser parser;
    private final TranslationUnit source;
    private final PragmaProbe.Pragmas byDefault;
    private @Nullable PragmaScan scan;
    private @Nullable Supplier<PragmaProbe> probe;
    private final List<String> unevaluated = new ArrayList<>();

    /** Flags act like a pragma on every record, but leave no attribute behind. */
    AttributeReader(Parser parser, TranslationUnit source, LayoutFlags flags) {
        this.parser = parser;
        this.source = source;
        this.byDefault = new PragmaProbe.Pragmas(flags.pack(), flags.msBitFields());
    }

    /** Starts the probe now, if any declaration needs it. That pays when all of them will be read. */
    void probeEarly() {
        if (!scan().recordsUnderPragma().isEmpty()
                || !scan().alignmentsToEvaluate().isEmpty()) {
            probe = PragmaProbe.start(parser, scan());
        }
    }

    /** A message for each alignment whose value was not found. With any, what was read is wrong. */
    List<String> unevaluated() {
        return unevaluated;
    }

    static boolean isPacked(List<Cursor> attributes) {
        for (Cursor attribute : attributes) {
            if (attribute.is(CXCursor_PackedAttr())) {
                return true;
            }
        }
        return false;
    }

    RecordType.Attributes ofRecord(Cursor record) {
        // The compiler's own records, such as va_list's, are written nowhere and under no pragma.
        List<Cursor> attributes = record.hasAttributes() && record.place().line() > 0 ? record.children() : List.of();
        PragmaProbe.Pragmas pragmas =
                !attributes.isEmpty() && attributes.stream().anyMatch(Cursor::isPragmaAttribute)
                        ? probe().pragmasAt(record)
                        : byDefault;
        String printed = attributes.isEmpty() ? "" : record.printed();
        boolean msStruct = printed.contains("((ms_struct))")
                || printed.contains("::ms_struct]]")
                || (pragmas.msStruct() && !printed.contains("((gcc_struct))"));
        return new RecordType.Attributes(isPacked(attributes), alignment(record, attributes), pragmas.pack(), msStruct);
    }

    /** The strictest alignment among a declaration's attributes, or {@link CType#NATURAL}. */
    long alignment(Cursor declaration, List<Cursor> attributes) {
        long count = attributes.isEmpty()
                ? 0
                : attributes.stream()
                        .filter(attribute -> attribute.is(CXCursor_AlignedAttr()))
                        .count();
        if (count == 0) {
            return CType.NATURAL;
        }
        List<AlignmentText> texts = AlignmentText.in(declaration.printed());
        if (texts.size() < count) {
            // An inherited attribute is printed only on the declaration that it came from.
            texts = scan().alignmentsOf(declaration);
        }
        long strictest = CType.NATURAL;
        for (AlignmentText text : texts) {
            OptionalLong value = text.literal().isPresent() ? text.literal() : probe().valueOf(text);
            if (value.isEmpty()) {
                unevaluated.add(declaration.location() + ": cannot evaluate " + text.text()
                        + "; name its value with an enum constant");
            }
            strictest = Math.max(strictest, value.orElse(CType.NATURAL));
        }
        return strictest;
    }

    private PragmaScan scan() {
        if (scan == null) {
            scan = new PragmaScan(source, _ -> true);
        }
        return scan;
    }

    private PragmaProbe probe() {
        if (probe == null) {
            probe = PragmaProbe.start(parser, scan());
        }
        return probe.get();
    }
}

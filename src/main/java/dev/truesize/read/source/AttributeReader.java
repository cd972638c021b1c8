package dev.truesize.read.source;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_AlignedAttr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_PackedAttr;

import dev.truesize.model.CType;
import dev.truesize.model.RecordType;
import dev.truesize.target.LayoutFlags;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.Language;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what the source asks of a layout: packing and alignment. Most files need no {@link PragmaProbe} for it. */
final class AttributeReader {
    private final Parser parser;
    private final TranslationUnit source;
    private final PragmaProbe.Pragmas byDefault;
    private final boolean isPlainC;
    private @Nullable NearbyPragmas nearby;
    private OptionalLong bare = OptionalLong.empty();
    private @Nullable PragmaScan scan;
    private @Nullable Supplier<PragmaProbe> probe;
    private final List<String> unevaluated = new ArrayList<>();
    private final List<String> ignored = new ArrayList<>();

    /** Flags act like a pragma on every record, but leave no attribute behind. */
    AttributeReader(Parser parser, TranslationUnit source, LayoutFlags flags) {
        this.parser = parser;
        this.source = source;
        this.isPlainC = isPlainC(parser.compilation(), flags);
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

    /** What clang would warn of, if the attribute had not been renamed. */
    List<String> ignored() {
        return ignored.size() < 2
                ? ignored
                : List.of(ignored.getFirst() + ", here and on " + (ignored.size() - 1) + " more");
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
                        ? pragmasAt(record, attributes)
                        : byDefault;
        String printed = attributes.isEmpty() ? "" : record.printedIfAttributed();
        boolean written = printed.contains("((ms_struct))") || printed.contains("::ms_struct]]");
        boolean msStruct = written || (pragmas.msStruct() && !printed.contains("((gcc_struct))"));
        Asked asked = alignments(record, attributes);
        if (byDefault.msStruct() && printed.contains(Parser.GCC_STRUCT_MARK) && parser.hidesGccStruct()) {
            ignored.add(record.location() + ": this clang ignores the attribute gcc_struct, which GCC obeys");
        }
        // Outside Apple's systems GCC has no #pragma ms_struct.
        boolean gccStruct = msStruct && !written && (!byDefault.msStruct() || printed.contains(Parser.GCC_STRUCT_MARK));
        return new RecordType.Attributes(
                isPacked(attributes), asked.strictest(), asked.last(), pragmas.pack(), msStruct, gccStruct);
    }

    private PragmaProbe.Pragmas pragmasAt(Cursor record, List<Cursor> attributes) {
        // A second attribute would be that of #pragma ms_struct.
        OptionalLong pack = isPlainC
                        && attributes.stream().filter(Cursor::isPragmaAttribute).count() == 1
                ? nearby().packAt(record.start())
                : OptionalLong.empty();
        return pack.isPresent() ? new PragmaProbe.Pragmas(pack.getAsLong(), false) : probe().pragmasAt(record);
    }

    /** Whether {@link NearbyPragmas} applies: on Windows and under some flags, a pragma does not mean just what it says. */
    static boolean isPlainC(Compilation compilation, LayoutFlags flags) {
        return compilation.unit().language() == Language.C
                && !compilation.target().os().isWindows()
                && flags.pack() == CType.NATURAL
                && !flags.msBitFields();
    }

    /** The alignments that one declaration asks for. Both are {@link CType#NATURAL} if it asks for none. */
    record Asked(long strictest, long last) {
        static final Asked NONE = new Asked(CType.NATURAL, CType.NATURAL);
    }

    Asked alignments(Cursor declaration, List<Cursor> attributes) {
        List<Cursor> aligned = attributes.isEmpty()
                ? attributes
                : attributes.stream()
                        .filter(attribute -> attribute.is(CXCursor_AlignedAttr()))
                        .toList();
        int count = aligned.size();
        if (count == 0) {
            return Asked.NONE;
        }
        List<AlignmentText> texts = AlignmentText.in(declaration.printedIfAttributed());
        if (texts.size() < count) {
            // An inherited attribute is printed only on the declaration that it came from.
            texts = scan().alignmentsOf(declaration);
        }
        List<Long> values = new ArrayList<>();
        for (AlignmentText text : texts) {
            OptionalLong value = valueOf(text);
            if (value.isEmpty()) {
                unevaluated.add(declaration.location() + ": cannot evaluate " + text.text()
                        + "; name its value with an enum constant");
            }
            values.add(value.orElse(CType.NATURAL));
        }
        if (values.isEmpty()) {
            return Asked.NONE;
        }
        // GCC applies those before a typedef's name after those that follow it.
        long before = count > 1 && Scopes.isTypedef(declaration)
                ? aligned.stream()
                        .filter(one ->
                                one.place().offset() < declaration.place().offset())
                        .count()
                : 0;
        return new Asked(
                Collections.max(values),
                values.get((int) (before > 0 ? Math.min(before, values.size()) : values.size()) - 1));
    }

    private OptionalLong valueOf(AlignmentText text) {
        OptionalLong value = text.literal();
        if (text.isBare()) {
            bare = bare.isPresent() ? bare : PragmaProbe.valueAlone(text, source);
            value = bare;
        }
        return value.isPresent() ? value : probe().valueOf(text);
    }

    private NearbyPragmas nearby() {
        if (nearby == null) {
            nearby = new NearbyPragmas(source, parser.compilation().unit().flags());
        }
        return nearby;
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

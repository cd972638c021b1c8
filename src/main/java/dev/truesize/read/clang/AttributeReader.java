package dev.truesize.read.clang;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_AlignedAttr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_PackedAttr;

import dev.truesize.model.CType;
import dev.truesize.model.RecordType;
import dev.truesize.toolchain.Compilation;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what the source asks of a layout: packing and alignment. Most files need no {@link PragmaProbe} for it. */
final class AttributeReader {
    private final Parser parser;
    private final TranslationUnit source;
    private final PragmaProbe.Pragmas byDefault;
    private @Nullable PragmaScan scan;
    private @Nullable Supplier<PragmaProbe> probe;
    private boolean waits;

    /** Ends the reading of a type that needs the probe, while there are others to read. */
    static final class NotYet extends RuntimeException {
        private static final long serialVersionUID = 1;

        NotYet() {
            super(null, null, false, false);
        }
    }

    AttributeReader(Parser parser, TranslationUnit source) {
        this.parser = parser;
        this.source = source;
        this.byDefault = defaults(parser.compilation());
    }

    /** Starts the probe now, if any declaration needs it. That pays when all of them will be read. */
    void probeEarly() {
        if (!scan().recordsUnderPragma().isEmpty()
                || !scan().alignmentsToEvaluate().isEmpty()) {
            probe = PragmaProbe.start(parser, scan());
        }
    }

    /** From now on a question that needs the probe waits for it, in place of throwing {@link NotYet}. */
    void waitForProbe() {
        waits = true;
    }

    /** The packing that flags ask for, where no pragma does. */
    long defaultPack() {
        return byDefault.pack();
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
        List<Cursor> attributes = record.attributes();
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
            strictest = Math.max(strictest, text.literal().orElseGet(() -> probe().valueOf(text, declaration)));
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
        if (!waits) {
            throw new NotYet();
        }
        return probe.get();
    }

    /** Flags act like a pragma on every record, but leave no attribute behind. */
    private static PragmaProbe.Pragmas defaults(Compilation compilation) {
        long pack = CType.NATURAL;
        boolean msStruct = compilation.target().defaultsToMsStruct();
        for (String flag : compilation.unit().flags()) {
            switch (flag) {
                case "-fpack-struct" -> pack = 1;
                case "-fno-pack-struct" -> pack = CType.NATURAL;
                case "-mms-bitfields" -> msStruct = true;
                case "-mno-ms-bitfields" -> msStruct = false;
                default ->
                    pack = flag.matches("-fpack-struct=\\d{1,4}")
                            ? Long.parseLong(flag.substring(flag.indexOf('=') + 1))
                            : pack;
            }
        }
        return new PragmaProbe.Pragmas(pack, msStruct);
    }
}

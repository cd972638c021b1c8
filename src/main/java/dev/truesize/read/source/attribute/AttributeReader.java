package dev.truesize.read.source.attribute;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_PackedAttr;

import dev.truesize.model.CType;
import dev.truesize.model.InputException;
import dev.truesize.model.RecordType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.target.LayoutFlags;
import dev.truesize.token.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what the source and its flags ask of a record's layout, in any of the languages. */
public final class AttributeReader {
    /** Under Microsoft's rules this packing is the default. */
    private static final long MICROSOFT_DEFAULT_PACK = 16;

    private static final List<String> PRAGMA_WORDS = List.of("pack", "packed", "mac68k", "ms_struct");

    private final Parser parser;
    private final PendingPragmas pragmas;
    private final LayoutFlags flags;
    private final AlignmentReader alignments;
    private final List<String> ignored = new ArrayList<>();
    private @Nullable Boolean mayHavePragmas;

    public AttributeReader(PendingPragmas pragmas, TranslationUnit parsed, LayoutFlags flags) {
        this.parser = pragmas.parser();
        this.pragmas = pragmas;
        this.flags = flags;
        this.alignments = new AlignmentReader(parser, parsed);
    }

    public AlignmentReader alignments() {
        return alignments;
    }

    /** What clang would warn of, if {@code gcc_struct} had not been renamed. */
    public List<String> ignored() {
        List<String> places = ignored.stream().distinct().toList();
        return places.size() < 2
                ? places
                : List.of(places.getFirst() + ", here and on " + (places.size() - 1) + " more");
    }

    public static boolean isPacked(Cursor declaration) {
        return declaration.isClassTemplate()
                ? Attribute.isOn(declaration, "packed")
                : !declaration.attributes(CXCursor_PackedAttr()).isEmpty();
    }

    /** Flags act like a pragma on every record, but leave no attribute behind. */
    public RecordType.Attributes ofRecord(Cursor record, AlignmentReader.Asked asked) {
        // The compiler's own records, such as va_list's, are written nowhere and under no pragma.
        if (!record.isClassTemplate()
                && (!record.hasAttributes() || record.place().line() == 0)) {
            return ofUnwritten(CType.NATURAL);
        }
        LayoutPragmas.State state = pragmasAt(record);
        boolean written = Attribute.isOn(record, "ms_struct");
        boolean msStruct =
                written || ((state.msStruct() || flags.msBitFields()) && !Attribute.isOn(record, "gcc_struct"));
        boolean ignoresGccStruct = parser.hidesGccStruct() && Attribute.isOn(record, Parser.GCC_STRUCT_MARK);
        if (ignoresGccStruct) {
            ignored.add(record.location() + ": this clang ignores the attribute gcc_struct, which GCC obeys");
        }
        // Outside Apple's systems GCC has no #pragma ms_struct.
        boolean gccStruct = msStruct && !written && (!flags.msBitFields() || ignoresGccStruct);
        return new RecordType.Attributes(
                isPacked(record), asked.strictest(), asked.last(), pack(state), msStruct, gccStruct);
    }

    /** For a record that has no attribute of its own, or no text at all. */
    public RecordType.Attributes ofUnwritten(long aligned) {
        return new RecordType.Attributes(false, aligned, flags.pack(), flags.msBitFields());
    }

    /** Whether the pragmas give a record another packing in GCC than in clang, where one of the two can move a member. */
    public boolean packsOtherwiseInGcc(Cursor record, LongSupplier widestMember) {
        // The standard containers have an unwritten attribute too, which is not worth a run of the preprocessor.
        if ((record.isTemplateInstance() || record.isClassTemplate())
                && parser.isSystemFile(record.place().path())
                && !mayHavePragmas(record.owner())) {
            return false;
        }
        if (!record.isUnderPragma()
                && !(mayHavePragmas(record.owner()) && (record.isClassTemplate() || holdsPragma(record)))) {
            return false;
        }
        long clangs = pragmasAt(record).pack();
        OptionalLong gccs = pragmas.get().otherPackInGcc(record, clangs);
        return gccs.isPresent()
                && LongStream.of(clangs, gccs.getAsLong())
                        .anyMatch(pack -> pack != CType.NATURAL && pack < widestMember.getAsLong());
    }

    /** Whether a record is packed or aligned by an earlier declaration that has no members. */
    public static boolean inheritsLayout(Cursor record) {
        Cursor first = record.first();
        return first.identity() != record.identity()
                && !record.isClassTemplate()
                && ((isPacked(first) && !Attribute.isOn(record, "packed"))
                        || (!Attribute.alignmentsOn(first).isEmpty()
                                && Attribute.alignmentsOn(record).isEmpty()));
    }

    private static boolean holdsPragma(Cursor record) {
        String text = record.source();
        return text.contains("pragma") || text.contains("_Pragma");
    }

    private LayoutPragmas.State pragmasAt(Cursor record) {
        if (record.isUnderPragma()) {
            return pragmas.get()
                    .at(record)
                    .orElseThrow(() ->
                            new InputException(record.location(), "cannot tell which #pragma pack is in force here"));
        }
        // libclang does not show whether a template is under a pragma. The compiler's figures would reveal a miss.
        return record.isClassTemplate() && mayHavePragmas(record.owner())
                ? pragmas.get().at(record).orElse(LayoutPragmas.State.NONE)
                : LayoutPragmas.State.NONE;
    }

    private boolean mayHavePragmas(TranslationUnit parsed) {
        if (mayHavePragmas == null) {
            mayHavePragmas = parsed.files().stream()
                    .filter(path -> !parser.isSystemFile(path))
                    .filter(path -> PRAGMA_WORDS.stream().anyMatch(parsed.bytes(path)::contains))
                    .map(parsed::text)
                    .flatMap(text -> Stream.concat(
                            text.code().stream(), text.directives().stream().flatMap(one -> one.tokens().stream())))
                    .anyMatch(AttributeReader::mayBelongToPragma);
        }
        return mayHavePragmas;
    }

    /** A macro can build a pragma from any word or string. */
    private static boolean mayBelongToPragma(Token token) {
        return token.kind() == Token.Kind.LITERAL
                ? PRAGMA_WORDS.stream().anyMatch(token.text()::contains)
                : PRAGMA_WORDS.contains(token.text());
    }

    private long pack(LayoutPragmas.State state) {
        if (state.pack() == MICROSOFT_DEFAULT_PACK
                && parser.compilation().target().usesMicrosoftLayout()
                && flags.pack() == CType.NATURAL) {
            return CType.NATURAL;
        }
        return state.pack() == CType.NATURAL ? flags.pack() : state.pack();
    }

    /** Starts on the pragmas if these records will need them. */
    public void expect(List<Cursor> records) {
        if (records.stream().anyMatch(Cursor::isUnderPragma)) {
            pragmas.start();
        }
    }
}

package dev.truesize.read.binary.dwarf.unit;

import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DamageException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One kind of entry: its tag, and how its attributes are stored.
 *
 * @param isKnown see {@link Tag#isKnown}
 * @param mentionsTypes whether only a build with full debug information has such an entry
 * @param mayDefineSymbol whether such an entry is a function that has code, or a variable that has storage
 * @param skimmed the attributes that the first pass reads. The bytes between them are stepped over unread
 */
@SuppressWarnings("ArrayRecordComponent")
record Abbreviation(
        int tag,
        boolean isKnown,
        boolean mentionsTypes,
        boolean mayDefineSymbol,
        boolean hasChildren,
        Spec[] specs,
        boolean shapesRecords,
        Spec[] skimmed,
        int unreadAtEnd) {
    private static final int MAX_ATTRIBUTES = 128;

    /**
     * One attribute.
     *
     * @param attribute null if it is not read
     * @param unreadBefore the bytes that the first pass steps over to reach it
     */
    record Spec(@Nullable Attribute attribute, Form form, int width, long implicit, int unreadBefore) {
        boolean hasFixedSize() {
            return width != Form.VARIABLE && form != Form.BLOCK && form != Form.STRING;
        }

        /** After dwz or link-time optimisation, a unit may only refer to the units that hold its types. */
        boolean mayMentionType() {
            return attribute == Attribute.TYPE
                    || attribute == Attribute.PROTOTYPED
                    || form == Form.SECTION_REFERENCE
                    || form == Form.SUPPLEMENT_REFERENCE;
        }

        /** What an indirect form turns out to be. */
        Spec inForm(long code, Form.Widths widths) {
            if (Form.of(code) == Form.INDIRECT) {
                throw new DamageException("a form refers to itself");
            }
            return new Spec(attribute, Form.of(code), Form.width(code, widths), 1, 0);
        }
    }

    static Abbreviation read(ByteReader in, Form.Widths widths) {
        int tag = (int) in.uleb();
        boolean hasChildren = in.u8() != 0;
        List<Spec> specs = new ArrayList<>();
        List<Spec> skimmed = new ArrayList<>();
        int unread = 0;
        for (long name = in.uleb(), form = in.uleb(); name != 0 || form != 0; name = in.uleb(), form = in.uleb()) {
            if (specs.size() == MAX_ATTRIBUTES) {
                throw new DamageException("an abbreviation has an impossible number of attributes");
            }
            Attribute attribute = Attribute.of(name);
            Spec spec = new Spec(
                    attribute,
                    Form.of(form),
                    Form.width(form, widths),
                    form == Form.IMPLICIT_CONST ? in.sleb() : 1,
                    unread);
            specs.add(spec);
            boolean wanted = attribute != null && Tag.shapesRecords(tag) && attribute.shapes(tag);
            if (wanted || !spec.hasFixedSize()) {
                skimmed.add(wanted ? spec : new Spec(null, spec.form(), spec.width(), 0, unread));
                unread = 0;
            } else {
                unread += spec.width();
            }
        }
        return new Abbreviation(
                tag,
                Tag.isKnown(tag),
                Tag.isRecord(tag) || specs.stream().anyMatch(Spec::mayMentionType),
                mayDefineSymbol(tag, specs),
                hasChildren,
                specs.toArray(new Spec[0]),
                Tag.shapesRecords(tag),
                skimmed.toArray(new Spec[0]),
                unread);
    }

    private static boolean mayDefineSymbol(int tag, List<Spec> specs) {
        return tag == Tag.VARIABLE
                ? specs.stream()
                        .anyMatch(spec ->
                                spec.attribute() == Attribute.LOCATION || spec.attribute() == Attribute.SPECIFICATION)
                : tag == Tag.SUBPROGRAM
                        && specs.stream()
                                .noneMatch(spec -> spec.attribute() == Attribute.DECLARATION
                                        || spec.attribute() == Attribute.INLINE);
    }
}

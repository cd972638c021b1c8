package dev.truesize.read.dwarf;

import dev.truesize.read.macho.DamageException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table that gives, for each code that an entry can start with, its tag and how its attributes are stored. */
final class Abbreviations {
    private static final int MAX_ATTRIBUTES = 128;
    private static final int MAX_CODE = 1 << 20;

    private @Nullable Abbreviation[] byCode = new Abbreviation[64];

    /** One attribute. Its {@code slot} is -1 if it is not read. */
    record Spec(int slot, Form form, int width, long implicit, boolean fixed) {
        Spec(int slot, Form form, int width, long implicit) {
            this(slot, form, width, implicit, width != Form.VARIABLE && form != Form.BLOCK && form != Form.STRING);
        }
    }

    /** One kind of entry. Its {@code fixedSize} lets a pass skip it at once, and is -1 if its size varies. */
    @SuppressWarnings("ArrayRecordComponent")
    record Abbreviation(int tag, boolean hasChildren, Spec[] specs, int fixedSize) {}

    Abbreviations(ByteReader in, Form.Widths widths, Allowance allowance) {
        int start = in.at;
        // Entries have few distinct attributes, so a table shares them.
        Map<Long, Spec> shared = new HashMap<>();
        List<Spec> specs = new ArrayList<>();
        for (long code = in.uleb(); code != 0; code = in.uleb()) {
            int tag = (int) in.uleb();
            boolean hasChildren = in.u8() != 0;
            int size = 0;
            specs.clear();
            for (long name = in.uleb(), form = in.uleb(); name != 0 || form != 0; name = in.uleb(), form = in.uleb()) {
                int slot = Attribute.slotOf(name);
                long implicit = form == Form.IMPLICIT_CONST ? in.sleb() : 1;
                long key = form << Byte.SIZE | (slot + 1);
                Spec spec = form == Form.IMPLICIT_CONST ? null : shared.get(key);
                if (spec == null) {
                    spec = new Spec(slot, Form.of(form), Form.width(form, widths), implicit);
                    shared.put(key, spec);
                }
                size = size >= 0 && spec.fixed() ? size + spec.width() : -1;
                specs.add(spec);
            }
            if (code < 0 || code > MAX_CODE || specs.size() > MAX_ATTRIBUTES) {
                throw new DamageException("an abbreviation has an impossible code or number of attributes");
            }
            if (code >= byCode.length) {
                byCode = Arrays.copyOf(byCode, 2 * (int) code);
            }
            byCode[(int) code] = new Abbreviation(tag, hasChildren, specs.toArray(new Spec[0]), size);
        }
        allowance.spend((long) in.at - start + byCode.length);
    }

    Abbreviation get(long code) {
        Abbreviation found = code > 0 && code < byCode.length ? byCode[(int) code] : null;
        if (found == null) {
            throw new DamageException("an entry has no abbreviation");
        }
        return found;
    }
}

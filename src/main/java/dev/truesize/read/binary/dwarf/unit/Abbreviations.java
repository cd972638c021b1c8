package dev.truesize.read.binary.dwarf.unit;

import dev.truesize.read.binary.container.Allowance;
import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DamageException;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table that gives, for each code that an entry can start with, its abbreviation. */
final class Abbreviations {
    private static final int MAX_CODE = 1 << 20;

    private @Nullable Abbreviation[] byCode = new Abbreviation[64];

    /** Each unit has a table of its own, with much the same in it, so what is {@code known} by its hash is not built again. */
    Abbreviations(ByteReader in, Form.Widths widths, Map<Long, Abbreviation> known, Allowance allowance) {
        int first = in.at;
        long seed = UnitScan.mix(UnitScan.mix(widths.version(), widths.offset()), widths.address());
        for (long code = in.uleb(); code != 0; code = in.uleb()) {
            if (code < 0 || code > MAX_CODE) {
                throw new DamageException("an abbreviation has an impossible code");
            }
            int start = in.at;
            long hash = UnitScan.mix(UnitScan.mix(seed, in.uleb()), in.u8());
            for (long name = in.uleb(), form = in.uleb(); name != 0 || form != 0; name = in.uleb(), form = in.uleb()) {
                hash = UnitScan.mix(
                        UnitScan.mix(hash, name), form == Form.IMPLICIT_CONST ? ~in.sleb() << Byte.SIZE : form);
            }
            Abbreviation abbreviation = known.get(hash);
            if (abbreviation == null) {
                in.at = start;
                abbreviation = Abbreviation.read(in, widths);
                known.put(hash, abbreviation);
            }
            if (code >= byCode.length) {
                byCode = Arrays.copyOf(byCode, 2 * (int) code);
            }
            byCode[(int) code] = abbreviation;
        }
        allowance.spend((long) in.at - first + byCode.length);
    }

    Abbreviation get(long code) {
        Abbreviation found = code > 0 && code < byCode.length ? byCode[(int) code] : null;
        if (found == null) {
            throw new DamageException("an entry has no abbreviation");
        }
        return found;
    }
}

package dev.truesize.target;

import dev.truesize.model.CType;
import dev.truesize.model.InputException;
import java.util.List;
import java.util.OptionalLong;

/**
 * What a file's flags ask of every layout in it.
 *
 * @param pack the value of {@code -fpack-struct}, or {@link CType#NATURAL}
 * @param packsEveryRecord whether that flag is also given without a value
 * @param msBitFields whether records follow {@code ms_struct} unless they say otherwise
 * @param vectorRegisterSize in bytes: 16, or 32 with AVX, or 64 with AVX-512
 * @param longDoubleSize in bytes, from {@code -mlong-double-64} or {@code -mlong-double-128}; 0 for the target's own
 */
public record LayoutFlags(
        long pack, boolean packsEveryRecord, boolean msBitFields, int vectorRegisterSize, int longDoubleSize) {
    private static final String PACK_TO = "-fpack-struct=";

    /** As in clang's driver, a pack value beats both plain spellings wherever it stands (LayoutRulesTest.packFlags). */
    public static LayoutFlags of(List<String> flags, Target target) {
        boolean packed = false;
        OptionalLong packTo = OptionalLong.empty();
        boolean msBitFields = target.defaultsToMsStruct();
        int longDoubleSize = 0;
        for (String flag : flags) {
            switch (flag) {
                case "-mlong-double-64" -> longDoubleSize = 8;
                case "-mlong-double-128" -> longDoubleSize = 16;
                case "-fpack-struct" -> packed = true;
                case "-fno-pack-struct" -> packed = false;
                case "-mms-bitfields" -> msBitFields = true;
                case "-mno-ms-bitfields" -> msBitFields = false;
                default -> packTo = flag.startsWith(PACK_TO) ? OptionalLong.of(packValue(flag)) : packTo;
            }
        }
        return new LayoutFlags(packTo.orElse(packed ? 1 : CType.NATURAL), packed, msBitFields, 16, longDoubleSize);
    }

    public LayoutFlags withVectorRegisterSize(int size) {
        return new LayoutFlags(pack, packsEveryRecord, msBitFields, size, longDoubleSize);
    }

    private static long packValue(String flag) {
        String digits = flag.substring(PACK_TO.length());
        if (!digits.matches("\\d{1,9}") || Long.bitCount(Long.parseLong(digits)) > 1) {
            throw new InputException(flag + ": the value must be a power of two, such as 1, 2, 4 or 8");
        }
        return Long.parseLong(digits);
    }
}

package dev.truesize.target;

import dev.truesize.model.CType;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import java.util.List;

/** Everything but the declaration that a layout depends on. The layout rules put their questions to it. */
public record Abi(Target target, Compiler compiler, LayoutFlags flags) {

    /** A current clang, with no flags. */
    public static Abi of(Target target) {
        return new Abi(target, Compiler.CURRENT_CLANG, LayoutFlags.of(List.of(), target));
    }

    public Abi withCompiler(Compiler other) {
        return new Abi(target, other, flags);
    }

    public Abi withFamily(Compiler.Family family) {
        return withCompiler(compiler.withFamily(family));
    }

    public boolean has(Quirk quirk) {
        return compiler.quirks().contains(quirk);
    }

    /** For choosing and naming a compiler. A layout rule asks {@link #has}, or a question named for the rule. */
    public boolean isGcc() {
        return compiler.family() == Compiler.Family.GCC;
    }

    /** Source is always parsed by clang, so the parser's figures can check only clang's rules. */
    public boolean sharesRulesWithParser() {
        return compiler.family() == Compiler.Family.CLANG;
    }

    /** GCC has Microsoft's bit-fields only on some processors, and {@code gcc_struct} turns them off. */
    public boolean followsMsStruct(RecordType.Attributes record) {
        return record.msStruct()
                && !(isGcc() && (record.gccStruct() || !(target.arch().isIntel() || target.arch() == Arch.PPC64LE)));
    }

    /** To clang a plain {@code -fpack-struct} is {@code #pragma pack(1)}, and to GCC the {@code packed} attribute. */
    public RecordType.Attributes effectiveAttributes(RecordType.Attributes record) {
        return isGcc() && flags.packsEveryRecord()
                ? record.withPacking(true, record.pack() == 1 ? CType.NATURAL : record.pack())
                : record;
    }

    /** The packing of a zero-width bit-field: only GCC's {@code -fpack-struct=N} (GccRulesTest.thePackingFlagsMeanOtherThings). */
    public long zeroWidthBitFieldPack() {
        return isGcc() && !(flags.packsEveryRecord() && flags.pack() == 1) ? flags.pack() : CType.NATURAL;
    }

    /** The alignment that counts where a typedef or a record asks for several. */
    public long askedAlignment(long strictest, long last) {
        return has(Quirk.LAST_ALIGNED_WINS) ? last : strictest;
    }

    /** GCC's {@code __BIGGEST_ALIGNMENT__}. */
    public long biggestAlign() {
        return target.arch().isIntel()
                ? flags.vectorRegisterSize()
                : target.arch().biggestAlign();
    }

    /** Proved by DatabaseTest.layoutFlagsMeanWhatTheyMeanToTheCompiler. */
    public Shape shapeOf(Scalar scalar) {
        if (scalar != Scalar.LONG_DOUBLE || flags.longDoubleSize() == 0) {
            return target.shapeOf(scalar);
        }
        return target.shapeOf(flags.longDoubleSize() == Long.BYTES ? Scalar.DOUBLE : Scalar.FLOAT128);
    }

    /** Proved by LayoutRulesTest.aWideBitIntFollowsTheCompilerAtHand. */
    public long maxBitIntAlign() {
        if (target.arch() == Arch.I386) {
            return target.shapeOf(Scalar.LONG_LONG).align();
        }
        return compiler.alignsWideBitIntTo16()
                ? target.arch().maxBitIntAlign()
                : Math.min(8, target.arch().maxBitIntAlign());
    }

    /** On s390x clang 16 stops at 8 bytes, and 19 at 16; 18 is taken to be the first that does. {@code test.sh --thorough} asks both. */
    public int maxAtomicSize() {
        return target.arch() == Arch.S390X && !isGcc() && compiler.version() != 0 && compiler.version() < 18
                ? Long.BYTES
                : target.arch().maxAtomicSize();
    }

    /** Proved by LayoutRulesTest.vectorsOnIntelMacs. */
    public long maxVectorAlign() {
        return target.alignsVectorsToRegisters() ? flags.vectorRegisterSize() : target.maxVectorAlign();
    }
}

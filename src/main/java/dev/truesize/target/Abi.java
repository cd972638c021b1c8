package dev.truesize.target;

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

    /** Proved by LayoutRulesTest.vectorsOnIntelMacs. */
    public long maxVectorAlign() {
        return target.alignsVectorsToRegisters() ? flags.vectorRegisterSize() : target.maxVectorAlign();
    }
}

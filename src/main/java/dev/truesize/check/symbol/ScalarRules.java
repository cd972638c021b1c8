package dev.truesize.check.symbol;

import dev.truesize.binding.CallConventions;
import dev.truesize.binding.JavaSignature;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.struct.CPart;
import dev.truesize.check.struct.Leaf;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.layout.Layouts;
import dev.truesize.model.Sizes;
import dev.truesize.report.Words;
import dev.truesize.target.Abi;
import dev.truesize.target.Target;
import java.util.List;
import java.util.Optional;

/**
 * Judges a number or a pointer in a call. A pair of types passes only if every value arrives as it was sent.
 *
 * @param namedTargets all of this run, on each of which advice has to be right
 */
record ScalarRules(Layouts layouts, List<Target> namedTargets) {
    Optional<Finding> compare(Passage passage, JavaLayout java, CPart c) {
        if (c.isArray() || Leaf.of(c).stream().noneMatch(leaf -> leaf.kind() == Leaf.kindOf(java))) {
            return Optional.of(passage.finding(Finding.Grade.WRONG_KIND, java.typeName(), ""));
        }
        if (java.kind() == JavaLayout.Kind.INTEGER && c.kind() == JavaLayout.Kind.INTEGER) {
            return java.carrier().equals("boolean") ? ofBoolean(passage, java, c) : ofInteger(passage, java, c);
        }
        if (java.size() != c.size()) {
            return Optional.of(ofWidth(Finding.Grade.WRONG_WIDTH, passage, java, c));
        }
        return java.kind() == c.kind() || c.holdsPointerAsInteger() || passage.style() == JavaSignature.Style.LWJGL
                ? Optional.empty()
                : Optional.of(passage.finding(
                        Finding.Grade.DIFFERS, java.typeName(), ": an integer and a pointer, of one size"));
    }

    /** JNA and JNR take a {@code boolean} for an {@code int}. A JNA interface sends -1 for true, and a direct mapping reads one byte. */
    private Optional<Finding> ofBoolean(Passage passage, JavaLayout java, CPart c) {
        boolean readsOneByte = passage.style() == JavaSignature.Style.JNA_DIRECT && !passage.javaGives();
        if (java.size() == c.size()) {
            return readsOneByte
                    ? Optional.of(passage.finding(
                            Finding.Grade.DIFFERS,
                            java.typeName(),
                            ": a direct mapping tests only the lowest byte. Use an int"))
                    : Optional.empty();
        }
        Finding wrong = ofWidth(Finding.Grade.WRONG_WIDTH, passage, java, c);
        if (c.isBool() && !passage.javaGives() && !readsOneByte) {
            return Optional.of(wrong.adding(". Java tests bytes that C need not clear. Use a byte"));
        }
        if (c.isBool() && passage.style() == JavaSignature.Style.JNA) {
            return Optional.of(wrong.adding(
                    ". JNA sets every bit for true, and C's code relies on a bool having only one. Use a byte"));
        }
        if (c.isBool() && isWidenedToInt(passage, java, c)) {
            return Optional.empty();
        }
        boolean works = readsOneByte ? c.size() == 1 : isWidenedToInt(passage, java, c);
        return Optional.of(ofWidth(works ? Finding.Grade.DIFFERS : Finding.Grade.WRONG_WIDTH, passage, java, c));
    }

    private Optional<Finding> ofInteger(Passage passage, JavaLayout java, CPart c) {
        boolean isUnsigned = CallConventions.isUnsigned(c.type());
        if (java.size() != c.size()) {
            // Java has no unsigned types, so a wider one is the right way to give C its zeros.
            if (isUnsigned
                    && passage.javaGives()
                    && java.size() > c.size()
                    && takesUnsignedAs(java.size(), passage, layouts)) {
                return Optional.empty();
            }
            return Optional.of(ofWidth(
                    isWidenedToInt(passage, java, c) ? Finding.Grade.DIFFERS : Finding.Grade.WRONG_WIDTH,
                    passage,
                    java,
                    c));
        }
        if (!passage.javaGives()) {
            return c.overflowsJavaChar(java)
                    ? Optional.of(passage.finding(
                            Finding.Grade.DIFFERS, java.typeName(), ": a char keeps only half of its bits"))
                    : Optional.empty();
        }
        boolean isExtended =
                c.size() < new CallConventions(layouts).extendedSize(passage.prototype(), passage.position());
        // JNA's char of four bytes never has its top bit set.
        boolean hasTopBit = !c.isBool() && !(java.carrier().equals("char") && java.size() > Character.BYTES);
        if (!isExtended || !hasTopBit || isUnsigned == passage.java().isUnsigned()) {
            return Optional.empty();
        }
        return Optional.of(
                passage.finding(
                        Finding.Grade.DIFFERS,
                        java.typeName(),
                        isUnsigned
                                ? ": Java extends the sign where C may rely on zeros, so a value from %s up can arrive wrong. %s"
                                        .formatted(1L << (Sizes.bits(c.size()) - 1), adviceForUnsigned(passage, c))
                                : ": Java extends it with zeros where C may rely on the sign, so a negative value can arrive wrong. Pass a signed type"));
    }

    /** The lowest bytes of an {@code int} are the narrower value, if it fits. */
    private boolean isWidenedToInt(Passage passage, JavaLayout java, CPart c) {
        return passage.javaGives()
                && java.size() == Integer.BYTES
                && c.size() < Integer.BYTES
                && new CallConventions(layouts).hasRoomForInt(passage.prototype(), passage.position());
    }

    private static boolean takesUnsignedAs(long size, Passage passage, Layouts layouts) {
        CallConventions conventions = new CallConventions(layouts);
        return size == Integer.BYTES
                ? conventions.hasRoomForInt(passage.prototype(), passage.position())
                : size == conventions.extendedSize(passage.prototype(), passage.position());
    }

    private String adviceForUnsigned(Passage passage, CPart c) {
        if (passage.style() == JavaSignature.Style.FFM && c.size() == Character.BYTES) {
            return "Pass a char";
        }
        long wider = c.size() < Integer.BYTES ? Integer.BYTES : Long.BYTES;
        boolean isRightOnAll =
                namedTargets.stream().allMatch(target -> takesUnsignedAs(wider, passage, new Layouts(Abi.of(target))));
        return (wider == Integer.BYTES ? "Pass an int" : "Pass a long")
                + (isRightOnAll ? "" : " on this target only, as that is wrong on another that you named");
    }

    private static Finding ofWidth(Finding.Grade grade, Passage passage, JavaLayout java, CPart c) {
        return passage.finding(
                grade, java.typeName(), ": %s against %s".formatted(Words.count(java.size(), "byte"), c.size()));
    }
}

package dev.truesize.check.symbol;

import dev.truesize.binding.JavaSignature;
import dev.truesize.check.finding.Finding;
import dev.truesize.model.CSyntax;
import dev.truesize.model.Signature;

/**
 * One argument or result on its way between Java and C.
 *
 * @param position counts the parameters of {@code prototype}, and is their number for the result
 * @param javaGives whether the value goes from Java to C, as a downcall's arguments and an upcall's result do
 */
record Passage(
        JavaSignature.Argument java,
        JavaSignature.Style style,
        Signature.Parameter c,
        Signature prototype,
        int position,
        boolean javaGives) {
    boolean isResult() {
        return position == prototype.parameters().size();
    }

    /** FFM states each type exactly, where the others have many classes of integers and handles that users mix. */
    boolean mixesIntegersAndPointers() {
        return style != JavaSignature.Style.FFM;
    }

    String label() {
        return isResult() ? "result" : argument(position);
    }

    static String argument(int index) {
        return "argument " + (index + 1);
    }

    /** Names both types, and then says {@code more}. The cause leaves out the parameter's name. */
    Finding finding(Finding.Grade grade, String javaType, String more) {
        String start = "Java has " + javaType + ", and C has ";
        return new Finding(label(), grade, start + CSyntax.declare(c.typeName(), c.name()) + more)
                .withCause(start + c.typeName() + more);
    }

    Finding notChecked(String reason) {
        return new Finding(label(), Finding.Grade.NOT_CHECKED, reason);
    }
}

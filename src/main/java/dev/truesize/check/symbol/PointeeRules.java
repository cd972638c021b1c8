package dev.truesize.check.symbol;

import dev.truesize.binding.SourceName;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.struct.CPart;
import dev.truesize.check.struct.CTypes;
import dev.truesize.check.struct.LayoutMatcher;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.Signature;
import dev.truesize.report.Words;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Judges what a pointer in a call points to, where both Java and C say.
 *
 * @param compared the layouts that have been compared by themselves, and are not reported again for each call
 */
record PointeeRules(CTypes types, Set<Compared> compared) {
    record Compared(String source, String cType) {}

    /** {@code javaGives} is whether the memory is Java's, so that C can write past its end. */
    Optional<Finding> compare(String member, JavaLayout java, Signature.Parameter parameter, boolean javaGives) {
        Signature.Pointee c = parameter.pointee();
        if (c == null || c.kind() == Signature.Pointee.Kind.OPAQUE) {
            return Optional.empty();
        }

        String both = "Java has %s, and C has %s"
                .formatted(
                        SourceName.withoutPackage(Objects.toString(java.name(), "")),
                        SignatureRules.declare(parameter));
        JavaLayout element = java.element();
        boolean isArray = java.kind() == JavaLayout.Kind.SEQUENCE;
        boolean isRecord = c.kind() == Signature.Pointee.Kind.RECORD;
        if (element.isGroup() && isRecord) {
            return ofRecords(member, element, c, both, javaGives);
        }
        // C's bytes may hold anything, except that text has to have the right width.
        if (c.size() == 1
                && !isRecord
                && !(element.carrier().equals("char") && c.name().equals("char"))) {
            return Optional.empty();
        }
        if (element.isGroup() || isRecord) {
            return element.size() == c.size()
                    ? Optional.empty()
                    : Optional.of(new Finding(
                            member,
                            isArray || element.size() > c.size() ? Finding.Grade.NOT_CHECKED : Finding.Grade.DIFFERS,
                            both + ": only one of them is a struct"));
        }
        if ((element.kind() == JavaLayout.Kind.FLOATING) != (c.kind() == Signature.Pointee.Kind.FLOATING)) {
            return Optional.of(new Finding(member, Finding.Grade.WRONG_KIND, both));
        }
        // One integer with room to spare starts with the bytes that C uses.
        boolean works = !isArray
                && element.size() > c.size()
                && element.kind() != JavaLayout.Kind.FLOATING
                && !types.layouts().target().isBigEndian();
        return element.size() == c.size()
                ? Optional.empty()
                : Optional.of(new Finding(
                        member, works ? Finding.Grade.DIFFERS : Finding.Grade.WRONG_WIDTH, sizes(both, element, c)));
    }

    /** A larger struct may stand in, as {@code sockaddr_in} does for {@code sockaddr}. */
    private Optional<Finding> ofRecords(
            String member, JavaLayout java, Signature.Pointee c, String both, boolean javaGives) {
        List<NamedRecord> definitions = types.definitions(c.name());
        if (definitions.isEmpty()) {
            return Optional.of(new Finding(member, Finding.Grade.NOT_CHECKED, types.whyMissing(c.name())));
        }
        NamedRecord record = definitions.getFirst();
        if (compared.contains(new Compared(Objects.toString(java.name(), ""), record.name()))) {
            return Optional.empty();
        }
        if (java.size() < c.size()) {
            return Optional.of(new Finding(
                    member, javaGives ? Finding.Grade.TOO_SMALL : Finding.Grade.DIFFERS, sizes(both, java, c)));
        }
        return LayoutMatcher.errorsOf(java, CPart.whole(record, types.layouts())).stream()
                .filter(finding -> finding.grade() != Finding.Grade.TOO_LARGE)
                .findFirst()
                .map(_ -> new Finding(member, Finding.Grade.DIFFERS, both + ", whose members are others"));
    }

    private static String sizes(String both, JavaLayout java, Signature.Pointee c) {
        return "%s: they point to %s against %s".formatted(both, Words.count(java.size(), "byte"), c.size());
    }
}

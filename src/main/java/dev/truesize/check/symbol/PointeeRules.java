package dev.truesize.check.symbol;

import dev.truesize.binding.SourceName;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.request.Pair;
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
 * @param pairs each Java source with a C type that its layout was compared with
 */
record PointeeRules(CTypes types, Set<List<String>> pairs) {
    /** {@code javaGives} is whether the memory is Java's, so that C can write past its end. */
    Optional<Finding> compare(String member, JavaLayout java, Signature.Parameter parameter, boolean javaGives) {
        Signature.Pointee c = parameter.pointee();
        if (c == null) {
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
        if (pairs.contains(List.of(Objects.toString(java.name(), ""), record.name()))) {
            return Optional.empty();
        }
        if (java.size() < c.size()) {
            return Optional.of(new Finding(
                    member, javaGives ? Finding.Grade.TOO_SMALL : Finding.Grade.DIFFERS, sizes(both, java, c)));
        }
        return new LayoutMatcher(java, CPart.whole(record, types.layouts()), Pair.of("a#value", c.name()))
                .findings().stream()
                        .filter(finding -> finding.grade().isError() && finding.grade() != Finding.Grade.TOO_LARGE)
                        .findFirst()
                        .map(_ -> new Finding(member, Finding.Grade.DIFFERS, both + ", whose members are others"));
    }

    private static String sizes(String both, JavaLayout java, Signature.Pointee c) {
        return "%s: they point to %s against %s".formatted(both, Words.count(java.size(), "byte"), c.size());
    }
}

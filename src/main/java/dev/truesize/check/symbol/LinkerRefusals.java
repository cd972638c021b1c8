package dev.truesize.check.symbol;

import dev.truesize.binding.JavaSignature;
import dev.truesize.check.finding.Finding;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.model.Scalar;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The descriptors for which {@link java.lang.foreign.Linker} throws, by the rules in its documentation. This machine's
 * linker cannot be asked, as it refuses the layouts of a 32-bit target.
 */
record LinkerRefusals(Target target) {
    List<Finding> of(JavaSignature java) {
        List<Finding> findings = new ArrayList<>();
        for (int i = 0; i < java.arguments().size(); i++) {
            boolean isVariadic = java.firstVariadic() != null && i >= java.firstVariadic();
            of(java.arguments().get(i), Passage.argument(i), isVariadic).ifPresent(findings::add);
        }
        Optional.ofNullable(java.result())
                .flatMap(result -> of(result, "result", false))
                .ifPresent(findings::add);
        return findings;
    }

    private Optional<Finding> of(JavaSignature.Argument passed, String label, boolean isVariadic) {
        return Optional.ofNullable(passed.layout())
                .flatMap(layout -> refusal(layout, isVariadic))
                .map(what -> new Finding(label, Finding.Grade.INVALID, "the JDK refuses " + what));
    }

    private Optional<String> refusal(JavaLayout layout, boolean isVariadic) {
        if (layout.kind() == JavaLayout.Kind.SEQUENCE) {
            return Optional.of("an array as an argument or a result; pass its address");
        }
        if (isVariadic && layout.carrier().equals("float")) {
            return Optional.of("a variadic float, which C promotes; pass a double");
        }
        if (isVariadic && layout.kind() == JavaLayout.Kind.INTEGER && layout.size() < Integer.BYTES) {
            return Optional.of("a variadic " + layout.carrier() + ", which C promotes; pass an int");
        }
        return unnatural(layout);
    }

    private Optional<String> unnatural(JavaLayout layout) {
        if (layout.reversed()) {
            return Optional.of("a value in the other byte order");
        }
        if (!isNaturallyAligned(layout)) {
            return Optional.of("a " + layout.typeName() + " that is packed or overaligned");
        }
        if (layout.isGroup() && !isNaturallyPadded(layout)) {
            return Optional.of("a " + layout.typeName() + " with more or less padding than its members need");
        }
        return layout.members().stream()
                .flatMap(member -> unnatural(member).stream())
                .findFirst();
    }

    private boolean isNaturallyAligned(JavaLayout layout) {
        if (layout.carrier().isEmpty()) {
            return layout.align()
                    == layout.members().stream()
                            .mapToLong(JavaLayout::align)
                            .max()
                            .orElse(1);
        }
        return layout.align() == layout.size()
                || (layout.size() == Long.BYTES
                        && layout.align() == target.shapeOf(Scalar.LONG_LONG).align());
    }

    private static boolean isNaturallyPadded(JavaLayout group) {
        long end = 0;
        for (JavaLayout.Member member : group.placedAt(0)) {
            if (member.layout().kind() != JavaLayout.Kind.PADDING) {
                if (member.offset() - end >= member.layout().align()) {
                    return false;
                }
                end = Math.max(end, member.offset() + member.layout().size());
            }
        }
        return group.size() == Math.ceilDiv(end, group.align()) * group.align();
    }
}

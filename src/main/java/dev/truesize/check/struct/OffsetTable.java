package dev.truesize.check.struct;

import dev.truesize.binding.LoadedBindings;
import dev.truesize.binding.SourceName;
import dev.truesize.check.finding.Check;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.finding.Subject;
import dev.truesize.check.request.OffsetClasses;
import dev.truesize.check.request.Pair;
import dev.truesize.layout.Layouts;
import dev.truesize.model.NamedRecord;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A struct as the constants of one class give it. They say nothing of the members' sizes or kinds.
 *
 * @param align null if the class does not state it
 * @param obstacle why it could not be read; null if it was
 */
public record OffsetTable(
        String source,
        long size,
        @Nullable Long align,
        Map<String, Long> offsets,
        @Nullable String obstacle) {
    /** Empty if the class has no constant for the size. */
    public static Optional<OffsetTable> of(
            String className, OffsetClasses mapping, List<LoadedBindings.Constant> constants) {
        Map<String, Long> values = new LinkedHashMap<>();
        constants.stream()
                .filter(constant -> constant.value() != null)
                .forEach(constant ->
                        values.put(SourceName.member(constant.source()), new BigDecimal(constant.value()).longValue()));
        Map<String, Long> offsets = new LinkedHashMap<>();
        values.forEach((name, value) -> mapping.memberOf(name).ifPresent(member -> offsets.put(member, value)));
        return constants.stream()
                .filter(constant -> SourceName.member(constant.source()).equals(mapping.size()))
                .findFirst()
                .map(size -> new OffsetTable(
                        className,
                        values.getOrDefault(mapping.size(), 0L),
                        values.get(mapping.alignment()),
                        offsets,
                        size.obstacle()));
    }

    Check compare(NamedRecord record, Layouts layouts, Pair pair) {
        CPart whole = CPart.whole(record, layouts);
        Names<CPart> names = new Names<>();
        whole.within(0, whole.size() + 1).forEach(part -> names.add(part.path(), part));
        List<Finding> findings = new ArrayList<>();
        offsets.forEach((name, offset) -> {
            CPart part = names.find(pair.renames().getOrDefault(name, name)).orElse(null);
            if (part != null && part.offset() != offset && !part.bitField()) {
                findings.add(new Finding(
                                name,
                                Finding.Grade.MISPLACED,
                                "Java has it at %s, and C at %s".formatted(offset, part.offset()))
                        .about(offset, part.offset()));
            } else if (part == null
                    && whole.within(offset, offset + 1).stream().noneMatch(there -> there.offset() == offset)) {
                findings.add(new Finding(
                                name,
                                Finding.Grade.UNKNOWN_MEMBER,
                                "C has no such member, and none starts at " + offset)
                        .about(offset));
            }
        });
        findings.addAll(LayoutMatcher.ofWhole(
                size,
                align == null || align == 0 ? layouts.shapeOf(whole.type()).align() : align,
                whole,
                pair.prefix(),
                false));
        return new Check(
                Subject.LAYOUT,
                layouts.target(),
                source,
                record.name(),
                record.location(),
                offsets.size(),
                findings,
                null);
    }
}

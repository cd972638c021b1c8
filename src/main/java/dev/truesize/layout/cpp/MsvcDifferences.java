package dev.truesize.layout.cpp;

import static dev.truesize.model.Sizes.alignUp;
import static dev.truesize.model.Sizes.bits;
import static dev.truesize.model.Sizes.bytesFor;

import dev.truesize.layout.record.BaseLayout;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.layout.record.TypeLayouts;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.CppClass;
import dev.truesize.model.Field;
import dev.truesize.model.HiddenMember;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.declared.Declarations;
import dev.truesize.target.Arch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Finds the types that MSVC is known to lay out differently from clang, whose version of Microsoft's rules the model has.
 * Each construct comes from a published comparison of the two compilers. MSVC's own figures are not predicted.
 */
public final class MsvcDifferences {
    private final TypeLayouts layouts;
    private final IdentityHashMap<RecordType, Optional<Finding>> known = new IdentityHashMap<>();

    private enum Construct {
        OVERLAPPING_MEMBER_IN_BASE("a base with a [[msvc::no_unique_address]] member", "llvm/llvm-project#143245"),
        NESTED_OVERLAPPING_MEMBERS("nested [[msvc::no_unique_address]] members", "llvm/llvm-project#136685"),
        OVERLAPPING_MEMBER_AND_EMPTY_BASE(
                "an empty base and a [[msvc::no_unique_address]] member", "microsoft/STL#4411"),
        OVER_ALIGNED_BASE_ON_ARM64(
                "an over-aligned base, whose tail padding MSVC reuses on arm64", "llvm/llvm-project#210174"),
        ALIGNED_EMPTY_BASE_UNDER_ZP("an empty base that is aligned beyond /Zp", "llvm/llvm-project#171432"),
        PACKED_VECTOR_IN_TEMPLATE(
                "a vector as a template argument, which MSVC does not pack", "llvm/llvm-project#134694");

        private final String description;
        private final String source;

        Construct(String description, String source) {
            this.description = description;
            this.source = source;
        }
    }

    private record Finding(Construct construct, RecordType in) {
        String caveat() {
            return "these are clang's figures, and MSVC's may differ, as %s has %s (%s); confirm them with static_assert under MSVC"
                    .formatted(CSyntax.spell(in), construct.description, construct.source);
        }
    }

    private MsvcDifferences(TypeLayouts layouts) {
        this.layouts = layouts;
    }

    /** Makes each record that has or holds such a construct inexact. A binary's records are as they were compiled. */
    public static Declarations mark(Declarations declared, TypeLayouts layouts) {
        if (!layouts.target().usesMicrosoftLayout()) {
            return declared;
        }
        MsvcDifferences differences = new MsvcDifferences(layouts);
        return declared.withRecords(declared.records().stream()
                .map(record -> record.role() == NamedRecord.Role.DEBUG_INFO ? record : differences.mark(record))
                .toList());
    }

    private NamedRecord mark(NamedRecord record) {
        return find(record.record())
                .map(finding -> record.withCaveats(record.caveats().withGuesses(List.of(finding.caveat()))))
                .orElse(record);
    }

    private Optional<Finding> find(RecordType record) {
        Optional<Finding> found = known.get(record);
        if (found == null) {
            found = Arrays.stream(Construct.values())
                    .filter(construct -> has(record, construct))
                    .findFirst()
                    .map(construct -> new Finding(construct, record));
            for (RecordType part : partsOf(record)) {
                found = found.isPresent() ? found : find(part);
            }
            known.put(record, found);
        }
        return found;
    }

    private boolean has(RecordType record, Construct construct) {
        return switch (construct) {
            case OVERLAPPING_MEMBER_IN_BASE -> basesOf(record).anyMatch(MsvcDifferences::hasOverlappingMember);
            case NESTED_OVERLAPPING_MEMBERS ->
                record.fields().stream()
                        .anyMatch(field -> field.sharesAddress()
                                && field.type().unaliased() instanceof RecordType inner
                                && hasOverlappingMember(inner));
            case OVERLAPPING_MEMBER_AND_EMPTY_BASE ->
                hasOverlappingMember(record) && basesOf(record).anyMatch(this::isEmpty);
            case OVER_ALIGNED_BASE_ON_ARM64 ->
                layouts.target().arch() == Arch.ARM64 && basesBeforeData(record).anyMatch(this::isPaddedForAttribute);
            case ALIGNED_EMPTY_BASE_UNDER_ZP -> basesBeforeData(record).anyMatch(this::isCutShortByZp);
            case PACKED_VECTOR_IN_TEMPLATE -> packsVectorInTemplate(record);
        };
    }

    private static boolean hasOverlappingMember(RecordType record) {
        return record.fields().stream().anyMatch(Field::sharesAddress);
    }

    private boolean isEmpty(RecordType base) {
        return layouts.of(base).usedBitEnd() == 0;
    }

    /** The bases that other data follows, so that their size as a base decides an offset. */
    private Stream<RecordType> basesBeforeData(RecordType record) {
        RecordLayout layout = layouts.of(record);
        return layout.ofClass().bases().stream()
                .filter(base -> base.size() > 0 && layout.usedBitEnd() > bits(base.offset() + base.size()))
                .map(BaseLayout::type);
    }

    /** Whether clang rounds the size of a base up to an alignment that only an attribute on a member or a base gives it. */
    private boolean isPaddedForAttribute(RecordType base) {
        RecordLayout layout = layouts.of(base);
        if (layout.requiredAlign() == 1) {
            return false;
        }
        long baseSize = layout.ofClass().baseSize();
        return baseSize > alignUp(bytesFor(layout.usedBitEnd(false)), naturalAlign(base))
                || layout.ofClass().bases().stream()
                        .anyMatch(last -> last.offset() + last.size() == baseSize && isPaddedForAttribute(last.type()));
    }

    /** The alignment of a class without the attributes on itself, its bases and its members. */
    private long naturalAlign(RecordType record) {
        return reachable(record, MsvcDifferences::basesOf)
                .flatMapToLong(part -> LongStream.concat(
                        part.fields().stream()
                                .mapToLong(
                                        field -> layouts.shapeOf(field.type()).align()),
                        layouts.of(part).ofClass().hidden().stream().mapToLong(HiddenMember::size)))
                .reduce(1, Math::max);
    }

    /** Whether {@code /Zp} cuts short a base that was declared under another {@code #pragma pack}, and has an aligned empty base. */
    private boolean isCutShortByZp(RecordType base) {
        long zp = layouts.abi().flags().pack();
        long baseSize = layouts.of(base).ofClass().baseSize();
        return zp != CType.NATURAL
                && base.attributes().pack() != zp
                && reachable(base, MsvcDifferences::basesOf)
                        .anyMatch(ancestor -> isEmpty(ancestor)
                                && baseSize % layouts.of(ancestor).align() != 0);
    }

    /** clang drops the alignment attribute of {@code __m128} from a template argument, and so lets packing lower it. */
    private boolean packsVectorInTemplate(RecordType record) {
        if (record.attributes().pack() == CType.NATURAL) {
            return false;
        }
        long align = layouts.of(record).align();
        return reachable(record, part -> partsOf(part).stream())
                .filter(part -> part.tag() != null && part.tag().contains("<"))
                .flatMap(instance -> instance.fields().stream())
                .anyMatch(field -> field.type().innermost() instanceof CType.Vector vector
                        && layouts.shapeOf(vector).align() > align);
    }

    /** The record and all that {@code next} leads to, each once. */
    private static Stream<RecordType> reachable(RecordType record, Function<RecordType, Stream<RecordType>> next) {
        Set<RecordType> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<RecordType> found = new ArrayList<>(List.of(record));
        for (int i = 0; i < found.size(); i++) {
            next.apply(found.get(i)).filter(seen::add).forEach(found::add);
        }
        return found.stream();
    }

    private static Stream<RecordType> basesOf(RecordType record) {
        return record.asClass().bases().stream().map(CppClass.Base::type);
    }

    private static List<RecordType> partsOf(RecordType record) {
        Stream<RecordType> ofMembers = record.fields().stream()
                .flatMap(field ->
                        field.type().innermost() instanceof RecordType inner ? Stream.of(inner) : Stream.empty());
        return Stream.concat(basesOf(record), ofMembers).toList();
    }
}

package dev.truesize.report.sheet;

import static dev.truesize.model.Sizes.bits;

import dev.truesize.layout.LaidOutSwiftType;
import dev.truesize.layout.Part;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.layout.swift.SwiftLayout;
import dev.truesize.layout.swift.SwiftLayout.Instance;
import dev.truesize.layout.swift.SwiftLayout.Property;
import dev.truesize.layout.swift.SwiftLayouts;
import dev.truesize.model.Sizes;
import dev.truesize.model.swift.SwiftDeclaration;
import dev.truesize.model.swift.SwiftName;
import dev.truesize.model.swift.SwiftType;
import dev.truesize.report.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds the sheet of a Swift struct, enum or class. */
final class SwiftSheets {
    private static final int MAX_CASES = 8;

    private final LaidOutSwiftType type;
    private final SheetOptions options;
    private final Rows rows;

    private SwiftSheets(LaidOutSwiftType type, SheetOptions options) {
        this.type = type;
        this.options = options;
        this.rows = new Rows(options);
    }

    static Sheet of(LaidOutSwiftType type, SheetOptions options) {
        return new SwiftSheets(type, options).build();
    }

    private Sheet build() {
        List<Part> parts = type.walk(options.reach());
        long end = type.instance().isPresent() && !type.hasRelativeOffsets()
                ? addInstance()
                : addProperties(type.layout(), parts, "");
        for (Part part : parts) {
            if (part instanceof Part.Hidden tag) {
                end = rows.region(tag.bitOffset(), tag.bitOffset() + tag.bitSize(), "(tag)");
            }
        }
        if (type.isSized()) {
            boolean described = !type.members().isEmpty() && !type.isUnion();
            end = described
                    ? end
                    : rows.region(end, bits(type.usedSize()), type.isUnion() ? "(tag)" : "(not described)");
            rows.tail(end, type.usedSize() == 0 ? 0 : bits(type.size()), 0, "");
        }
        List<String> sentences = new ArrayList<>(CaveatWords.sentences(type.caveats()));
        sentences.addAll(remarks());
        if (options.explain()) {
            sentences.addAll(SwiftExplanations.ofSizes(type));
        }
        long covered = !rows.list().stream().allMatch(Row::isPlaced)
                ? 0
                : type.isSized() && type.usedSize() > 0 ? type.size() : Sizes.bytesFor(end);
        long padding = type.paddingBits();
        return new Sheet(type, rows.list(), covered, padding, sizes(padding), sentences);
    }

    private long addInstance() {
        List<SwiftLayout> lineage = type.lineage();
        long end = 0;
        for (int level = 0; level < lineage.size(); level++) {
            SwiftLayout owner = lineage.get(level);
            Instance instance = (Instance) owner.form();
            if (level == 0) {
                end = addHeader(instance, owner.shape().size());
            }
            rows.markInherited(0);
            List<FieldLayout> fields = instance.properties().stream()
                    .map(property -> type.fields().place(property, instance.slide()))
                    .toList();
            List<Part> parts = List.copyOf(Part.Member.inOrder(fields, end, type.layouts()));
            type.requireWalkable(parts, options.reach());
            String remark = level < lineage.size() - 1
                    ? "from " + ((SwiftType.Nominal) owner.type()).name().inModule()
                    : instance.slide() > 0 ? "shifted " + instance.slide() + " at run time" : "";
            end = Math.max(end, addProperties(owner, parts, remark));
        }
        return end;
    }

    private long addHeader(Instance root, long size) {
        long word = bits(type.target().pointerSize());
        long end = rows.region(0, word, "(isa)");
        Optional<SwiftName> ancestor = type.foreignAncestor();
        return ancestor.isEmpty()
                ? rows.region(end, bits(SwiftLayouts.HEADER), "(reference counts)")
                : rows.region(
                        end,
                        bits(Math.min(root.start(), size) + root.slide()),
                        "(inherited from " + ancestor.get().inModule() + ")");
    }

    /** Returns the last bit of the properties that are placed. */
    private long addProperties(SwiftLayout owner, List<Part> parts, String remark) {
        List<SwiftProperty> properties = SwiftProperty.of(owner, parts);
        properties.forEach(one -> add(one, 0, remark));
        return properties.stream()
                .filter(one -> one.property().placed())
                .mapToLong(one -> one.part().placed().bitEnd())
                .max()
                .orElse(0);
    }

    private void add(SwiftProperty one, int depth, String inherited) {
        Part.Member part = one.part();
        Property property = one.property();
        if (property.placed() && part.bitOffset() > part.freeBit()) {
            rows.add(Row.gap(Row.Kind.HOLE, depth, part.freeBit(), part.bitOffset(), ""));
        }
        List<SwiftProperty> inside = property.placed() ? one.inside(options.reach()) : List.of();
        rows.add(new Row(
                property.sizing() == SwiftLayout.Sizing.UNKNOWN
                        ? Row.Kind.UNSIZED
                        : property.placed() ? Row.Kind.MEMBER : Row.Kind.UNPLACED,
                depth,
                part.bitOffset(),
                part.bitSize(),
                part.field().typeName(),
                (one.isPayload() ? "case " : "") + property.member().sourceName(),
                Stream.of(inherited, storage(one), sizing(property))
                        .filter(words -> !words.isEmpty())
                        .collect(Collectors.joining(", ")),
                options.explain() ? SwiftExplanations.of(one) : "",
                Row.Origin.OWN,
                inside.isEmpty() && one.isSized()
                        ? part.layouts().paddingBits(part.field().type())
                        : 0));
        inside.forEach(inner -> add(inner, depth + 1, ""));
    }

    private static String storage(SwiftProperty one) {
        return one.isIndirect() ? "indirect" : one.property().member().isLazy() ? "lazy" : "";
    }

    private static String sizing(Property property) {
        return switch (property.sizing()) {
            case COMPILER -> "sized by the compiler";
            case AT_MOST -> "at most this size";
            case MODEL -> property.layout().doubts().isEmpty() ? "" : "size assumed";
            case UNKNOWN -> "";
        };
    }

    private String sizes(long paddingBits) {
        if (!type.isSized()) {
            return type.isAllocated() ? "instance size unknown" : "size unknown";
        }
        String size = type.usedSize() + (type.isUnion() ? "" : " (" + Sheet.padding(paddingBits, rows.list()) + ")");
        return type.isAllocated()
                ? "instance size %s, class_getInstanceSize %s".formatted(size, type.size())
                : "size %s, stride %s, align %s"
                        .formatted(size, type.size(), type.layout().shape().align());
    }

    /** What the table alone would leave the reader wondering about. */
    private List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        if (type.layout().form() instanceof SwiftLayout.Cases cases
                && !cases.emptyCases().isEmpty()) {
            remarks.add("Cases with no payload: "
                    + Words.some(
                            cases.emptyCases().stream()
                                    .map(SwiftDeclaration.Member::name)
                                    .toList(),
                            MAX_CASES)
                    + ".");
        }
        type.instance()
                .map(Instance::unsizedAncestor)
                .ifPresent(ancestor -> remarks.add("Offsets count from its first own property"
                        + (type.caveats().isExact()
                                ? ", as the size of %s is known only at run time. Give it with --superclass-size %1$s=N."
                                        .formatted(ancestor)
                                : ".")));
        switch (type.layout().standing()) {
            case COMPILER ->
                remarks.add(
                        type.isImported()
                                ? "This type is imported from C. The figures are the compiler's."
                                : "These figures are the compiler's: the model does not reproduce them."
                                        + (type.isUnion() && type.members().isEmpty()
                                                ? " An @objc enum is as large as its raw type, and the file does not say which enums are @objc."
                                                : ""));
            case UNCONFIRMED -> {
                if (type.layout().isSized()) {
                    remarks.add("These figures are the model's, and unconfirmed: the file stores none for this type.");
                }
            }
            case CONFIRMED -> {}
        }
        return remarks;
    }
}

package dev.truesize.layout;

import dev.truesize.layout.cpp.MsvcDifferences;
import dev.truesize.layout.objc.ObjCClassLayouts;
import dev.truesize.layout.swift.SwiftFields;
import dev.truesize.layout.swift.SwiftLayouts;
import dev.truesize.malloc.Allocator;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.Range;
import dev.truesize.model.declared.Declarations;
import dev.truesize.target.Abi;
import dev.truesize.target.Shape;
import dev.truesize.target.Target;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the model says about some declarations on one target.
 *
 * @param allocator null where the target's is not known
 */
public record Prediction(
        Layouts layouts,
        ObjCClassLayouts classes,
        SwiftLayouts swift,
        @Nullable Allocator allocator,
        Declarations declarations) {
    /** The model's own answers, not held against the parser's, which is how {@code verify} needs them. */
    public static Prediction of(Abi abi, @Nullable Allocator allocator, Declarations declarations) {
        return of(new Layouts(abi), allocator, declarations, ObjCClassLayouts.Assumptions.NONE);
    }

    /** Lays everything out at once, so that a type that is too large is refused before any output. */
    public static Prediction of(
            Layouts layouts,
            @Nullable Allocator allocator,
            Declarations declarations,
            ObjCClassLayouts.Assumptions assumptions) {
        declarations.records().forEach(layouts::of);
        ObjCClassLayouts classes = new ObjCClassLayouts(layouts, declarations.classes(), assumptions);
        SwiftLayouts swift = SwiftLayouts.of(layouts.target(), declarations.swiftTypes(), classes.all());
        declarations.listedSwiftTypes().forEach(swift::of);
        return new Prediction(layouts, classes, swift, allocator, MsvcDifferences.mark(declarations, layouts));
    }

    public Prediction withAllocator(@Nullable Allocator other) {
        return new Prediction(layouts, classes, swift, other, declarations);
    }

    /** The types that are shown by name: records, then Objective-C classes, then Swift types. */
    public List<LaidOutType> types() {
        return withClasses(listedRecords());
    }

    /** The listed types, and the records that are only verified. */
    public List<LaidOutType> verifiedTypes() {
        return withClasses(declarations.records());
    }

    /** A type of another language gets no allocator, as it may never come from {@code malloc}. */
    private List<LaidOutType> withClasses(List<NamedRecord> records) {
        Set<String> ofSwift = declarations.runtimeNamesOfSwiftClasses();
        SwiftFields fields = new SwiftFields();
        return Stream.<Stream<LaidOutType>>of(
                        records.stream()
                                .map(record -> new LaidOutRecord(
                                        record.caveats().otherLanguage() ? withAllocator(null) : this, record)),
                        classes.listed().stream()
                                .filter(layout -> !ofSwift.contains(layout.name()))
                                .map(layout -> new LaidOutObjCClass(this, layout)),
                        declarations.listedSwiftTypes().stream()
                                .map(declared -> new LaidOutSwiftType(this, swift, declared, fields)))
                .flatMap(types -> types)
                .toList();
    }

    public Prediction forBindings() {
        return new Prediction(layouts, classes, swift, allocator, PlainData.of(declarations, layouts));
    }

    public Target target() {
        return layouts.target();
    }

    /** The records that are shown by name. */
    public List<NamedRecord> listedRecords() {
        return declarations.records().stream().filter(NamedRecord::listed).toList();
    }

    public Shape shapeOf(NamedRecord record) {
        return layouts.shapeOf(record.type());
    }

    /** The block behind a request, or null with no allocator. */
    public @Nullable Range block(long request) {
        return allocator == null ? null : allocator.block(request);
    }
}

package dev.truesize.layout;

import dev.truesize.layout.objc.ObjCClassLayouts;
import dev.truesize.malloc.Allocator;
import dev.truesize.model.Declarations;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.Range;
import dev.truesize.target.Abi;
import dev.truesize.target.Shape;
import dev.truesize.target.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the model says about some declarations on one target.
 *
 * @param allocator null where the target's is not known
 */
public record Prediction(
        Layouts layouts, ObjCClassLayouts classes, @Nullable Allocator allocator, Declarations declarations) {
    /** What the model says unchecked, as {@code verify} puts it before the witnesses. */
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
        return new Prediction(
                layouts, new ObjCClassLayouts(layouts, declarations.classes(), assumptions), allocator, declarations);
    }

    public Prediction withAllocator(@Nullable Allocator other) {
        return new Prediction(layouts, classes, other, declarations);
    }

    /** With no allocator for a type of another language, which may never come from {@code malloc}. */
    public Prediction forRecord(NamedRecord record) {
        return record.caveats().otherLanguage() ? withAllocator(null) : this;
    }

    public Prediction forBindings() {
        return new Prediction(layouts, classes, allocator, PlainData.of(declarations, layouts));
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

package dev.truesize.layout.record;

import dev.truesize.layout.Layouts;
import dev.truesize.layout.c.MicrosoftLayout;
import dev.truesize.layout.c.SystemVLayout;
import dev.truesize.layout.cpp.ItaniumLayout;
import dev.truesize.layout.cpp.MicrosoftClassLayout;
import dev.truesize.layout.objc.ObjCClassLayout;
import dev.truesize.layout.objc.ObjCClassLayouts;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import java.util.List;

/** A struct laid out up to some member. A search branches from it, with the very rules that lay out whole records. */
public interface Placer {
    /** No member yet, in a struct with the attributes of {@code record}. */
    static Placer of(RecordType record, Layouts layouts) {
        if (record.cpp() != null) {
            return layouts.target().usesMicrosoftLayout()
                    ? new MicrosoftClassLayout(record, layouts)
                    : new ItaniumLayout(record, layouts);
        }
        return layouts.target().usesMicrosoftLayout()
                ? new MicrosoftLayout(record, layouts)
                : SystemVLayout.after(0, record, layouts);
    }

    /** No ivar yet, after the bytes of the superclass. */
    static Placer of(ObjCClassLayout layout, Layouts layouts) {
        return SystemVLayout.after(
                layout.compiledBase(),
                ObjCClassLayouts.asRecord(List.of(), layout.declaration().pack()),
                layouts);
    }

    /** The same with one more member. This one does not change. */
    Placer then(Field field);

    /** The first bit that another member could take. */
    long usedBits();

    /** The {@code sizeof} if the struct ended here. */
    long size();

    /** Whether no further members can make this larger than they would make {@code other}, which holds the same members. */
    boolean isNoWorseThan(Placer other);
}

package dev.truesize.layout.record;

import dev.truesize.model.CType;
import dev.truesize.model.RecordType;
import dev.truesize.target.Abi;
import dev.truesize.target.Shape;
import dev.truesize.target.Target;

/** What the rules for one record ask about the types that the record is made of. */
public interface TypeLayouts {
    Abi abi();

    RecordLayout of(RecordType record);

    /** {@code sizeof} and {@code _Alignof}. */
    Shape shapeOf(CType type);

    /** GCC's {@code __alignof__}, which on i386 can be more than the alignment of a member. */
    long preferredAlign(CType type);

    default Target target() {
        return abi().target();
    }
}

package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRefExpr;

import dev.truesize.model.use.Handover;
import dev.truesize.model.use.Slot;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.target.Shape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Logs where the address of a member is taken, so that the steps which follow can be held against the member's size. */
final class MemberAddresses {
    private final UseLog log;
    private final UserTypes types;
    private final Pointers pointers;
    private final Set<Long> seen = new HashSet<>();

    MemberAddresses(UseLog log, UserTypes types, Pointers pointers) {
        this.log = log;
        this.types = types;
        this.pointers = pointers;
    }

    /** The address of {@code object.member}. */
    List<Slot> named(Cursor access) {
        Cursor member = access.referenced();
        if (Syntax.isReference(member.type())) {
            return List.of(pointers.memory(member.type()));
        }
        // A step out of an inner struct leads on into the struct around it.
        List<String> owners = new ArrayList<>();
        for (Cursor part = access; part.is(CXCursor_MemberRefExpr()) && Syntax.isMember(part.referenced()); ) {
            owners.addAll(types.ownersOf(part.referenced()));
            keepIfFirst(part.referenced(), access);
            List<Cursor> base = part.operands();
            part = base.isEmpty() || Syntax.isPointer(base.getFirst().type()) ? member : Syntax.bare(base.getFirst());
        }
        List<Slot> address = taken(owners, member.name(), member.type(), access);
        // The address of a member of a null pointer is an offset.
        if (access.operands().stream().anyMatch(Syntax::isZero)) {
            pointers.unbind(address, access);
        }
        return address;
    }

    /** The address of {@code object.*pointer}, which can be that of any member. */
    List<Slot> chosen(Cursor access) {
        return taken(
                types.mentioned(access.operands().getFirst().type()), "chosen by a pointer", access.type(), access);
    }

    /** C promises that the first member has the address of its struct. So it can be freed, or be null, in the struct's place. */
    private void keepIfFirst(Cursor member, Cursor where) {
        if (!seen.add(member.identity())) {
            return;
        }
        Cursor record = member.parent();
        while (record.isAnonymousMember()) {
            record = record.parent();
        }
        List<Cursor> fields = record.isRecord() ? Definitions.fieldsOf(record) : List.of();
        if (!fields.isEmpty() && Syntax.label(fields.getFirst()).equals(Syntax.label(member))) {
            types.keepSequence(
                    fields.getFirst(), fields, "the address of its first member may stand for its own", where);
        }
    }

    private List<Slot> taken(List<String> owners, String name, ClangType type, Cursor access) {
        if (owners.isEmpty()) {
            return Pointers.UNKNOWN;
        }
        Slot slot = pointers.gather(Pointers.UNKNOWN, access);
        Shape shape = types.measure(type);
        log.add(new Handover.MemberAddress(
                slot, owners, name, shape.size(), shape.align(), isTrustedArray(type, access)));
        return List.of(slot);
    }

    /** Code may range over an array. An array of one element that is not last leaves no room for that. */
    private static boolean isTrustedArray(ClangType type, Cursor access) {
        ClangType plain = type.canonical();
        return Syntax.isStdArray(plain)
                || (plain.isArray() && (plain.length() != 1 || Definitions.isLast(access.referenced())));
    }
}

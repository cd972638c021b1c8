package dev.truesize.advice;

import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.record.Alignment;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.RecordType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds atomics and locks that share a cache line, though padding or alignment stands between them. */
public final class FalseSharing {
    /** The fewest bytes of padding, and the least alignment, that are plainly meant to separate. */
    private static final int LEAST_PADDING = 16;

    private static final int LEAST_ALIGNMENT = 32;

    /** Nesting can double the members at each level, so the walk through one type stops after this many. */
    private static final int MAX_MEMBERS = 20_000;

    private final IdentityHashMap<RecordType, Boolean> synchronising = new IdentityHashMap<>();

    /** An atomic or a lock, by its path and its bytes in the outermost type. */
    public record Member(String path, long offset, long size) {}

    /** Both lie on the line of {@code lineSize} bytes at {@code lineStart}, if the type itself starts a line. */
    public record Pair(Member first, Member second, long lineStart, long lineSize) {}

    public List<Pair> in(LaidOutType type) {
        if (type.isUnion()
                || !type.isSized()
                || type.members().stream()
                        .noneMatch(member -> holdsSynchronisation(member.field().type()))) {
            return List.of();
        }
        Walk walk = new Walk(type.layouts(), type.target().cacheLineSize());
        type.members().forEach(member -> walk.visit(member, "", 0));
        return walk.pairs;
    }

    private boolean holdsSynchronisation(CType type) {
        if (type.unaliased() instanceof CType.ArrayOf array) {
            return holdsSynchronisation(array.element());
        }
        if (!(type.unaliased() instanceof RecordType record)) {
            return MemberRoles.synchronises(type);
        }
        Boolean holds = synchronising.get(record);
        if (holds == null) {
            holds = record.fields().stream().anyMatch(field -> holdsSynchronisation(field.type()));
            synchronising.put(record, holds);
        }
        return holds || MemberRoles.synchronises(type);
    }

    /** Goes through one type in the order of memory, and through the first two elements of each array. */
    private final class Walk {
        private final Layouts layouts;
        private final long lineSize;
        private final List<Pair> pairs = new ArrayList<>();
        private @Nullable Member previous;
        private long paddingSince;
        private boolean alignedSince;
        private int membersLeft = MAX_MEMBERS;

        Walk(Layouts layouts, long lineSize) {
            this.layouts = layouts;
            this.lineSize = lineSize;
        }

        void visit(FieldLayout member, String prefix, long base) {
            if (membersLeft-- <= 0) {
                return;
            }
            Field field = member.field();
            alignedSince |= member.alignment().bytes() >= LEAST_ALIGNMENT
                    && (member.alignment().source() == Alignment.Source.ATTRIBUTE
                            || holdsSynchronisation(field.type()));
            if (holdsSynchronisation(field.type())) {
                String path =
                        field.isAnonymousMember() ? prefix : prefix + (prefix.isEmpty() ? "" : ".") + field.label();
                visit(field.type(), path, base + member.byteOffset());
            } else if (MemberRoles.isPadding(field)) {
                paddingSince += member.byteSize();
            }
        }

        private void visit(CType type, String path, long offset) {
            if (type.unaliased() instanceof CType.ArrayOf array) {
                long stride = layouts.shapeOf(array.element()).size();
                for (int i = 0; i < Math.min(2, array.length()) && membersLeft-- > 0; i++) {
                    visit(array.element(), path + "[" + i + "]", offset + i * stride);
                }
            } else if (type.unaliased() instanceof RecordType record && isMoreThanALock(type, record)) {
                layouts.of(record).fields().forEach(member -> visit(member, path, offset));
            } else {
                meet(new Member(path, offset, layouts.shapeOf(type).size()));
            }
        }

        /** A lock is taken whole, unless it is a wrapper that adds padding to another lock. */
        private boolean isMoreThanALock(CType type, RecordType record) {
            return !record.isUnion()
                    && (!MemberRoles.synchronises(type)
                            || (record.fields().stream().anyMatch(MemberRoles::isPadding)
                                    && record.fields().stream().anyMatch(field -> holdsSynchronisation(field.type()))));
        }

        private void meet(Member next) {
            long line = next.offset() / lineSize;
            if (previous != null
                    && (alignedSince || paddingSince >= LEAST_PADDING)
                    && (previous.offset() + previous.size() - 1) / lineSize == line) {
                pairs.add(new Pair(previous, next, line * lineSize, lineSize));
            }
            previous = next;
            paddingSince = 0;
            alignedSince = false;
        }
    }
}

package dev.truesize.read.dwarf;

import dev.truesize.read.macho.DamageException;
import java.util.Arrays;

/**
 * The first pass over one unit. A large program describes each type hundreds of times, so this gives each record a hash of
 * all that its layout depends on, and builds nothing. Its arrays serve one unit after another.
 */
final class UnitScan {
    private static final int MAX_DEPTH = 1000;
    private static final long OF_POINTER = 1;

    // One element for each entry that can shape a record, in order of offset.
    private int[] offsets = new int[1024];
    private int[] tags = new int[1024];
    private int[] parents = new int[1024];

    /** One past the last entry inside it. */
    private int[] ends = new int[1024];

    private long[] names = new long[1024];
    private long[] own = new long[1024];
    private long[] types = new long[1024];
    private long[] hashes = new long[1024];
    private boolean[] declarations = new boolean[1024];
    private int count;

    /** The element for each offset in the unit. It is never cleared, so what it says is checked. */
    private int[] elementAt = {};

    private byte[] bytes = {};

    private final int[] open = new int[MAX_DEPTH + 2];
    private long base;
    private int start;
    private int end;
    private boolean namesIdentify;

    /** Reports the hash and the address of each record that the unit defines, and of each typedef of one. */
    interface Sink {
        void found(long hash, long address);
    }

    void scan(UnitIndex index, Sink sink) {
        DwarfUnit unit = index.unit;
        base = unit.base;
        start = unit.start;
        end = unit.end;
        namesIdentify = index.language() == SourceLanguage.CPP;
        count = 0;
        if (bytes.length < end - start) {
            bytes = new byte[end - start];
            elementAt = new int[end - start];
        }
        collect(index);

        int kept = 0;
        for (int i = 0; i < count; i++) {
            boolean isRecord = Tag.isRecord(tags[i]);
            if (isRecord ? !declarations[i] : tags[i] == Tag.TYPEDEF && mayNameRecord(types[i])) {
                sink.found(hash(i, 0), base + offsets[i]);
            }
            kept += isKept(i) ? 1 : 0;
        }
        int[] keptOffsets = new int[kept];
        int[] keptParents = new int[kept];
        long[] keptHashes = new long[kept];
        for (int i = count - 1; i >= 0; i--) {
            if (isKept(i)) {
                keptOffsets[--kept] = offsets[i];
                keptParents[kept] = parents[i] < 0 ? parents[i] : offsets[parents[i]];
                keptHashes[kept] = hashes[i];
            }
        }
        index.keep(keptOffsets, keptParents, keptHashes);
    }

    private boolean isKept(int i) {
        int tag = tags[i];
        return Tag.isRecord(tag)
                || (parents[i] != UnitIndex.AT_TOP && (tag == Tag.TYPEDEF || tag == Tag.ENUMERATION || tag == Tag.NAMESPACE));
    }

    private boolean mayNameRecord(long type) {
        int target = elementOf(type);
        return target < 0 ? type != Entry.NONE && (type < base + start || type >= base + end) : Tag.isRecord(tags[target]) || Tag.isQualifier(tags[target]);
    }

    private void collect(UnitIndex index) {
        Entry entry = new Entry(index, index.root.next()).copyingTo(bytes);
        int depth = index.root.hasChildren ? 0 : -1;
        open[0] = UnitIndex.AT_TOP;
        while (depth >= 0 && entry.next() < end) {
            entry.read(false);
            if (entry.tag == 0) {
                if (open[depth] >= 0) {
                    ends[open[depth]] = count;
                }
                depth--;
                continue;
            }
            boolean shapes = Tag.shapesRecords(entry.tag);
            if (shapes) {
                add(entry, open[depth]);
            }
            if (entry.hasChildren) {
                requireShallow(depth);
                open[depth + 1] = shapes ? count - 1 : entry.tag == Tag.MODULE ? UnitIndex.AT_TOP : UnitIndex.IN_FUNCTION;
                depth++;
            }
        }
    }

    private void add(Entry entry, int parent) {
        if (count == offsets.length) {
            grow();
        }
        int i = count++;
        offsets[i] = entry.offset;
        tags[i] = entry.tag;
        parents[i] = parent;
        ends[i] = count;
        hashes[i] = 0;
        elementAt[entry.offset - start] = i;
        declarations[i] = entry.is(Attribute.DECLARATION);
        long name = entry.nameKey();
        boolean isRecord = Tag.isRecord(entry.tag);
        types[i] = entry.reference(isRecord ? Attribute.SIGNATURE : Attribute.TYPE);

        int specified = isRecord ? elementOf(entry.reference(Attribute.SPECIFICATION)) : -1;
        names[i] = specified >= 0 && specified < i ? names[specified] : name == 0 ? 0 : mix(name, parent < 0 ? parent : names[parent]);
        long hash = mix(mix(entry.tag, name), entry.number(Attribute.ALIGNMENT, 0));
        if (entry.tag == Tag.MEMBER || entry.tag == Tag.INHERITANCE) {
            hash = mix(mix(hash, entry.number(Attribute.MEMBER_LOCATION, -1)), entry.number(Attribute.BIT_SIZE, 0));
            hash = mix(hash, entry.number(Attribute.DATA_BIT_OFFSET, entry.number(Attribute.BIT_OFFSET, 0)));
        } else {
            hash = mix(mix(hash, names[i]), entry.number(Attribute.BYTE_SIZE, entry.number(Attribute.COUNT, entry.number(Attribute.UPPER_BOUND, -2))));
            // Only its place tells one type with no name, or in a function, from another.
            hash = isRecord && (name == 0 || parent == UnitIndex.IN_FUNCTION) ? mix(hash, entry.number(Attribute.LINE, 0)) : hash;
        }
        own[i] = hash;
    }

    private long hash(int i, int depth) {
        if (hashes[i] == 0) {
            requireShallow(depth);
            long hash = mix(own[i], ofType(types[i], depth + 1));
            for (int child = i + 1; child < ends[i]; child = ends[child]) {
                int tag = tags[child];
                if ((tag == Tag.MEMBER && !declarations[child]) || tag == Tag.INHERITANCE || tag == Tag.SUBRANGE) {
                    hash = mix(hash, hash(child, depth + 1));
                }
            }
            hashes[i] = hash | 1;
        }
        return hashes[i];
    }

    /** In C++ a name means one class, which many units only declare. A type in another unit is told by its address. */
    private long ofType(long address, int depth) {
        int i = elementOf(address);
        if (i < 0) {
            return address >= base + start && address < base + end ? OF_POINTER : address;
        }
        return namesIdentify && Tag.isRecord(tags[i]) && names[i] != 0 && parents[i] != UnitIndex.IN_FUNCTION ? names[i] : hash(i, depth);
    }

    private int elementOf(long address) {
        long offset = address - base;
        int i = offset >= start && offset < end ? elementAt[(int) offset - start] : -1;
        return i >= 0 && i < count && offsets[i] == offset ? i : -1;
    }

    private static long mix(long hash, long value) {
        long mixed = (hash * 0x9e3779b97f4a7c15L + value) * 0xbf58476d1ce4e5b9L;
        return mixed ^ mixed >>> 31;
    }

    static void requireShallow(int depth) {
        if (depth >= MAX_DEPTH) {
            throw new DamageException("its types hold themselves, or are nested past the limit of 1,000");
        }
    }

    private void grow() {
        int size = 2 * count;
        offsets = Arrays.copyOf(offsets, size);
        tags = Arrays.copyOf(tags, size);
        parents = Arrays.copyOf(parents, size);
        ends = Arrays.copyOf(ends, size);
        names = Arrays.copyOf(names, size);
        own = Arrays.copyOf(own, size);
        types = Arrays.copyOf(types, size);
        hashes = Arrays.copyOf(hashes, size);
        declarations = Arrays.copyOf(declarations, size);
    }
}

package dev.truesize.read.binary.dwarf.unit;

import dev.truesize.read.binary.container.DamageException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The first pass over one unit. A large program describes each type hundreds of times, so this gives each record a hash of
 * all that its layout depends on, and builds nothing. Its arrays serve one unit after another.
 */
public final class UnitScan {
    private static final int MAX_DEPTH = 1000;
    private static final long OF_POINTER = 1;

    // One element for each entry that can shape a record, in order of offset.
    private int[] offsets = new int[1024];
    private int[] tags = new int[1024];
    private int[] parents = new int[1024];

    /** For each element, one past the last element inside it. */
    private int[] ends = new int[1024];

    private long[] names = new long[1024];
    private long[] own = new long[1024];
    private long[] types = new long[1024];
    private long[] hashes = new long[1024];
    private boolean[] declarations = new boolean[1024];
    private long[] specifications = new long[1024];
    private int count;

    /** The records that have template arguments among their children. */
    private final BitSet templates = new BitSet();

    /** The elements that are no members, which are few. */
    private int[] notable = new int[1024];

    private int notables;

    /** The element for each offset in the unit. It is never cleared, so each element found through it is checked. */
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

    /**
     * Reports nothing of a unit whose templates have simple names, until it is scanned again with {@code fullNames}: without
     * their arguments, two instantiations could hash alike.
     */
    void scan(UnitIndex index, @Nullable Function<Entry, String> fullNames, Sink sink) {
        DwarfUnit unit = index.unit;
        base = unit.base;
        start = unit.start;
        end = unit.end;
        namesIdentify = index.dwarf.languageOf(index.root) == SourceLanguage.CPP;
        count = 0;
        notables = 0;
        templates.clear();
        if (bytes.length < end - start) {
            bytes = new byte[end - start];
            elementAt = new int[end - start];
        }
        collect(index);
        nameEntries(index, fullNames);
        boolean reports = fullNames != null || !index.hasSimpleTemplateNames;

        int kept = 0;
        for (int n = 0; n < notables; n++) {
            int i = notable[n];
            boolean isRecord = Tag.isRecord(tags[i]);
            if (reports && (isRecord ? !declarations[i] : tags[i] == Tag.TYPEDEF && mayNameRecord(types[i]))) {
                sink.found(hash(i, 0), base + offsets[i]);
            }
            if (reports && namesEnum(i)) {
                // The hash leaves out the enumerators, which are all that tells two enums with no name apart.
                index.dwarf.keepEnum(names[i] == 0 ? base + offsets[i] : hash(i, 0), base + offsets[i]);
            }
            kept += isKept(i) ? 1 : 0;
        }
        int[] keptOffsets = new int[kept];
        int[] keptParents = new int[kept];
        long[] keptHashes = new long[kept];
        for (int n = notables - 1; n >= 0; n--) {
            int i = notable[n];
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
                || (parents[i] != UnitIndex.AT_TOP
                        && (tag == Tag.TYPEDEF || tag == Tag.ENUMERATION || tag == Tag.NAMESPACE));
    }

    /** Whether an element outside any function is an enum, or a typedef of an enum. */
    private boolean namesEnum(int i) {
        int named = tags[i] == Tag.TYPEDEF ? elementOf(types[i]) : i;
        return named >= 0
                && tags[named] == Tag.ENUMERATION
                && !declarations[named]
                && parents[i] != UnitIndex.IN_FUNCTION;
    }

    private boolean mayNameRecord(long type) {
        int target = elementOf(type);
        return target < 0
                ? type != Entry.NONE && (type < base + start || type >= base + end)
                : Tag.isRecord(tags[target]) || Tag.isQualifier(tags[target]);
    }

    private void collect(UnitIndex index) {
        Skimmer entry = new Skimmer(index, bytes);
        IntStream.Builder definitions = IntStream.builder();
        boolean mentionsTypes = false;
        int depth = index.root.hasChildren ? 0 : -1;
        open[0] = UnitIndex.AT_TOP;
        while (depth >= 0 && entry.hasNext()) {
            Abbreviation kind = entry.next();
            if (kind == null) {
                if (open[depth] >= 0) {
                    ends[open[depth]] = count;
                }
                depth--;
                continue;
            }
            if (kind.shapesRecords()) {
                add(kind.tag(), entry, open[depth]);
            } else if (!kind.isKnown()) {
                index.unknownTags.add(kind.tag());
            } else if (open[depth] >= 0 && Tag.isTemplateArgument(kind.tag())) {
                templates.set(open[depth]);
            } else if (kind.tag() == Tag.MODULE) {
                index.hasModules = true;
            } else if (kind.tag() == Tag.VARIABLE) {
                index.hasVariables = true;
            }
            if (kind.mayDefineSymbol() && open[depth] != UnitIndex.IN_FUNCTION) {
                definitions.add(entry.offset);
            }
            mentionsTypes |= kind.mentionsTypes();
            if (kind.hasChildren()) {
                requireShallow(depth);
                open[++depth] = kind.shapesRecords()
                        ? count - 1
                        : kind.tag() == Tag.MODULE ? UnitIndex.IN_MODULE : UnitIndex.IN_FUNCTION;
            }
        }
        index.mentionsTypes = mentionsTypes;
        index.definitions = definitions.build().toArray();
    }

    private void add(int tag, Skimmer entry, int parent) {
        if (count == offsets.length) {
            grow();
        }
        int i = count++;
        offsets[i] = entry.offset;
        tags[i] = tag;
        parents[i] = parent;
        ends[i] = count;
        hashes[i] = 0;
        declarations[i] = entry.declaration;
        types[i] = entry.type;
        if (tag == Tag.MEMBER) {
            own[i] = mix(entry.name, entry.figures);
            return;
        }
        elementAt[entry.offset - start] = i;
        specifications[i] = entry.specification;
        names[i] = entry.name;
        // Only its place tells one type with no name, or in a function, from another.
        own[i] = mix(mix(tag, entry.figures), entry.name == 0 || parent == UnitIndex.IN_FUNCTION ? entry.line : 0);
        notable[notables++] = i;
    }

    /** Turns the hash of each entry's own name into one of its qualified name. */
    private void nameEntries(UnitIndex index, @Nullable Function<Entry, String> fullNames) {
        for (int n = 0; n < notables; n++) {
            int i = notable[n];
            if (namesIdentify && templates.get(i) && Tag.isRecord(tags[i])) {
                Entry template = Entry.at(index, offsets[i]);
                if (template.hasSimpleName()) {
                    index.hasSimpleTemplateNames = true;
                    names[i] = fullNames == null
                            ? names[i]
                            : fullNames.apply(template).chars().asLongStream().reduce(1, UnitScan::mix);
                }
            }
            int specified = specifications[i] == Entry.NONE ? -1 : elementOf(specifications[i]);
            int parent = parents[i];
            if (specified >= 0 && specified < i) {
                names[i] = names[specified];
            } else if (Tag.isRecord(tags[i]) && types[i] != Entry.NONE) {
                // The type unit that a declaration leads to tells more than a name, which may lack its arguments.
                names[i] = mix(types[i], 1);
            } else if (names[i] != 0) {
                names[i] = mix(
                        names[i],
                        parent >= 0 ? names[parent] : parent == UnitIndex.IN_MODULE ? UnitIndex.AT_TOP : parent);
            }
            own[i] = mix(own[i], names[i]);
        }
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
        return namesIdentify && Tag.isRecord(tags[i]) && names[i] != 0 && parents[i] != UnitIndex.IN_FUNCTION
                ? names[i]
                : hash(i, depth);
    }

    private int elementOf(long address) {
        long offset = address - base;
        int i = offset >= start && offset < end ? elementAt[(int) offset - start] : -1;
        return i >= 0 && i < count && offsets[i] == offset ? i : -1;
    }

    static long mix(long hash, long value) {
        long mixed = (hash * 0x9e3779b97f4a7c15L + value) * 0xbf58476d1ce4e5b9L;
        return mixed ^ mixed >>> 31;
    }

    public static void requireShallow(int depth) {
        if (depth >= MAX_DEPTH) {
            throw new DamageException("its types hold themselves, or are nested past the limit of 1,000");
        }
    }

    private void grow() {
        int size = 2 * count;
        offsets = Arrays.copyOf(offsets, size);
        tags = Arrays.copyOf(tags, size);
        notable = Arrays.copyOf(notable, size);
        parents = Arrays.copyOf(parents, size);
        ends = Arrays.copyOf(ends, size);
        names = Arrays.copyOf(names, size);
        own = Arrays.copyOf(own, size);
        types = Arrays.copyOf(types, size);
        hashes = Arrays.copyOf(hashes, size);
        declarations = Arrays.copyOf(declarations, size);
        specifications = Arrays.copyOf(specifications, size);
    }
}

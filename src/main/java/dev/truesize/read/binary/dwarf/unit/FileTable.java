package dev.truesize.read.binary.dwarf.unit;

import dev.truesize.read.binary.container.ByteReader;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.binary.container.DebugSection;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The source files that a unit's entries give by number. They are listed at the head of its line table. */
final class FileTable {
    private static final int CONTENT_PATH = 1;
    private static final int CONTENT_FOLDER = 2;

    private final UnitIndex index;
    private final ByteBuffer section;
    private final List<Name> folders = new ArrayList<>();
    private final List<Name> files = new ArrayList<>();
    private final Map<Long, String> paths = new HashMap<>();

    /** Where a name is stored. Few are ever read. */
    private record Name(Form form, long value, long folder) {}

    FileTable(UnitIndex index) {
        this.index = index;
        this.section = index.unit.sections.first(DebugSection.LINE);
        long offset = index.root.number(Attribute.LINE_TABLE, -1);
        if (offset < 0 || section.limit() == 0) {
            return;
        }
        offset += index.unit.share.lineTable();
        ByteReader in = new ByteReader(section, offset);
        int offsetSize = in.u32() == 0xffffffffL ? 8 : 4;
        in.skip(offsetSize == 8 ? 8 : 0);
        int version = in.u16();
        in.skip((version >= 5 ? 2 : 0) + offsetSize + (version >= 4 ? 5L : 4L));
        in.skip(in.u8() - 1L);
        if (version >= 5) {
            Form.Widths widths = new Form.Widths(version, offsetSize, index.unit.widths.address());
            readTable(in, widths, folders);
            readTable(in, widths, files);
        } else {
            readList(in, false, folders);
            readList(in, true, files);
        }
        index.dwarf.allowance.spend(in.at - offset);
    }

    /** As the compiler was given it, which may be relative to the folder that it ran in. Empty if it is not known. */
    String path(long number) {
        return paths.computeIfAbsent(number, _ -> {
            if (number < 0 || number >= files.size()) {
                return "";
            }
            Name file = files.get((int) number);
            String name = text(file);
            String folder =
                    file.folder() > 0 && file.folder() < folders.size() ? text(folders.get((int) file.folder())) : "";
            return name.startsWith("/") || folder.isEmpty() ? name : folder + "/" + name;
        });
    }

    private String text(Name name) {
        return name.form() == Form.IMPLICIT ? "" : index.string(name.form(), name.value(), section);
    }

    /** Before DWARF 5, names follow one another up to an empty one, and count from 1. */
    private void readList(ByteReader in, boolean ofFiles, List<Name> names) {
        names.add(new Name(Form.IMPLICIT, 0, 0));
        while (section.get(in.at) != 0) {
            int start = in.at;
            in.skipString();
            names.add(new Name(Form.STRING, start, ofFiles ? in.uleb() : 0));
            if (ofFiles) {
                in.uleb();
                in.uleb();
            }
        }
        in.skip(1);
    }

    /** DWARF 5 says what each column holds, and in which form. */
    private void readTable(ByteReader in, Form.Widths widths, List<Name> names) {
        long[] contents = new long[in.u8()];
        long[] forms = new long[contents.length];
        for (int i = 0; i < contents.length; i++) {
            contents[i] = in.uleb();
            forms[i] = in.uleb();
        }
        long rows = in.uleb();
        if (rows < 0 || rows > section.limit() - in.at) {
            throw new DamageException("a line table lists more files than it holds");
        }
        index.dwarf.allowance.spend(rows * (1 + contents.length));
        for (long row = 0; row < rows; row++) {
            Name name = new Name(Form.IMPLICIT, 0, 0);
            for (int i = 0; i < contents.length; i++) {
                Form form = Form.of(forms[i]);
                int width = Form.width(forms[i], widths);
                long value = form == Form.STRING ? in.at : width == Form.VARIABLE ? in.uleb() : in.unsigned(width);
                if (form == Form.STRING) {
                    in.skipString();
                }
                in.skip(form == Form.BLOCK ? value : 0);
                name = contents[i] == CONTENT_PATH
                        ? new Name(form, value, name.folder())
                        : contents[i] == CONTENT_FOLDER ? new Name(name.form(), name.value(), value) : name;
            }
            names.add(name);
        }
    }
}

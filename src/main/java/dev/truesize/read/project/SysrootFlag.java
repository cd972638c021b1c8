package dev.truesize.read.project;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sysroot among clang's flags. It is taken out of them, as it has to replace the headers that truesize would choose.
 *
 * @param folder null if the flags name none
 */
record SysrootFlag(@Nullable Path folder, List<String> otherFlags) {
    static SysrootFlag in(List<String> flags) {
        Path folder = null;
        List<String> others = new ArrayList<>();
        for (Iterator<String> rest = flags.iterator(); rest.hasNext(); ) {
            String flag = rest.next();
            if (flag.startsWith("-isysroot") || flag.startsWith("--sysroot")) {
                String joined = flag.replaceFirst("(-isysroot|--sysroot)[= ]?", "");
                folder = Path.of(joined.isEmpty() && rest.hasNext() ? rest.next() : joined);
            } else {
                others.add(flag);
            }
        }
        return new SysrootFlag(folder, others);
    }
}

package dev.truesize.read.source.use.operand;

import dev.truesize.model.use.Fact;
import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The facts of one parse, each once, in the order in which they were found. */
public final class UseLog {
    private final Set<Fact> facts = new LinkedHashSet<>();
    private final Map<String, String> realPaths = new HashMap<>();

    public List<Fact> facts() {
        return List.copyOf(facts);
    }

    public void add(Fact fact) {
        if (!(fact instanceof Use use && use.types().isEmpty())) {
            facts.add(fact);
        }
    }

    public void doubt(List<String> types, String predicate, Cursor where) {
        if (!types.isEmpty()) {
            add(Use.doubt(types, predicate, where.location()));
        }
    }

    public void breaks(List<String> types, Use.Extent extent, String predicate, Cursor where) {
        add(new Use(types, extent, Use.Grade.BREAKS, predicate, where.location()));
    }

    public String realPath(String path) {
        return realPaths.computeIfAbsent(
                path, _ -> UserFiles.realPath(Path.of(path)).toString());
    }
}

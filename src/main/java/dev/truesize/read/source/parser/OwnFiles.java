package dev.truesize.read.source.parser;

import dev.truesize.model.declared.Selection;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Tells the user's own files, those that were named or lie in the project, from the ones that they include. */
public final class OwnFiles {
    private final Selection selection;
    private final Map<String, Boolean> inProject = new HashMap<>();

    public OwnFiles(Selection selection) {
        this.selection = selection;
    }

    public boolean declare(Cursor declaration) {
        TranslationUnit.Place place = declaration.place();
        return declaration.owner().isInNamedFile(place)
                || (!selection.project().isEmpty() && !place.path().isEmpty() && hold(place.path()));
    }

    public boolean hold(String path) {
        return inProject.computeIfAbsent(
                path,
                _ -> selection
                        .project()
                        .hold(Path.of(path).toAbsolutePath().normalize().toString()));
    }
}

package dev.truesize.model.declared;

import dev.truesize.model.InputException;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which of a file's types are wanted.
 *
 * @param globs names, with {@code *} and {@code ?}; when there are any, they also reach included headers
 * @param all whether to take the types of included headers too
 * @param project its headers count as named files
 * @param symbols which functions, constants and callback types are wanted too; null for none
 */
public record Selection(List<String> globs, boolean all, ProjectFiles project, Symbols.@Nullable Filter symbols) {
    public static final Selection OWN = new Selection(List.of(), false);
    public static final Selection ALL = new Selection(List.of(), true);

    public Selection {
        globs = globs.stream().map(glob -> glob.strip().replaceAll("\\s+", " ")).toList();
    }

    public Selection(List<String> globs, boolean all) {
        this(globs, all, ProjectFiles.NONE, null);
    }

    public Selection withProject(ProjectFiles files) {
        return new Selection(globs, all, files, symbols);
    }

    public Selection withSymbols(Symbols.Filter filter) {
        return new Selection(globs, all, project, filter);
    }

    /** Whether a type in no named file can be wanted. */
    public boolean reachesIncludes() {
        return all || !globs.isEmpty();
    }

    /** Whether a type known by these names, declared in the named file or elsewhere, is wanted. */
    public boolean takes(List<String> names, boolean inNamedFile) {
        if (globs.isEmpty()) {
            return all || inNamedFile;
        }
        return globs.stream().anyMatch(glob -> matchesAny(glob, names));
    }

    /** Refuses a glob that matches none of {@code known}. */
    public void requireMatches(Collection<String> known) {
        for (String glob : globs) {
            if (!matchesAny(glob, known)) {
                throw InputException.unknown("type", glob, known);
            }
        }
    }

    private static boolean matchesAny(String glob, Collection<String> names) {
        return names.stream().anyMatch(name -> matches(glob, name));
    }

    /** Only the latest star is ever retried, which keeps matching quadratic at worst. */
    private static boolean matches(String glob, String name) {
        int at = 0;
        int star = -1;
        int starMatchedUpTo = 0;
        for (int position = 0; position < name.length(); ) {
            char wanted = at < glob.length() ? glob.charAt(at) : '\0';
            if (wanted == '*') {
                star = at++;
                starMatchedUpTo = position;
            } else if (wanted == '?' || wanted == name.charAt(position)) {
                at++;
                position++;
            } else if (star >= 0) {
                at = star + 1;
                position = ++starMatchedUpTo;
            } else {
                return false;
            }
        }
        return glob.chars().skip(at).allMatch(rest -> rest == '*');
    }
}

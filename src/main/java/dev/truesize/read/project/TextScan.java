package dev.truesize.read.project;

import static java.util.Objects.requireNonNull;

import dev.truesize.input.ProjectOutline;
import dev.truesize.model.InputException;
import dev.truesize.toolchain.Language;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** One pass over the text of a project's files, for what they include and implement. */
final class TextScan {
    private static final Pattern INCLUDE =
            Pattern.compile("(?m)^[ \\t]*#[ \\t]*(?:include|import)[ \\t]*([<\"])([^>\"\\n\\x00]+)[>\"]");
    private static final Pattern IMPLEMENTATION = Pattern.compile("@implementation\\s+(\\w++)(?!\\s*\\()");
    private static final Pattern FRAMEWORK = Pattern.compile("(?:<|@import\\s+)(UIKit|AppKit|Cocoa)[/;]");

    /** Building a precompiled header takes about as long as parsing two files. */
    private static final int FILES_WORTH_PRECOMPILING = 3;

    /** The folders of the files that write each include. */
    private final Map<Include, Set<Path>> includes = new LinkedHashMap<>();

    private final Set<String> implemented = new HashSet<>();
    private final Set<String> frameworks = new HashSet<>(Set.of("Foundation"));
    private int objCFiles;

    /** A header's name as a directive spells it. */
    record Include(String name, boolean angled) {}

    TextScan(List<Path> files) {
        for (Path file : files) {
            try {
                scan(file, UserFiles.text(file));
            } catch (InputException _) {
                // It is reported when its turn comes to be read.
            }
        }
    }

    Map<Include, Set<Path>> includes() {
        return includes;
    }

    ProjectOutline outline() {
        return new ProjectOutline(implemented, objCFiles < FILES_WORTH_PRECOMPILING ? Set.of() : frameworks);
    }

    private void scan(Path file, String text) {
        Path folder = requireNonNull(file.toAbsolutePath().normalize().getParent());
        INCLUDE.matcher(text)
                .results()
                .forEach(found -> includes.computeIfAbsent(
                                new Include(found.group(2), found.group(1).equals("<")), _ -> new HashSet<>())
                        .add(folder));
        IMPLEMENTATION.matcher(text).results().forEach(found -> implemented.add(found.group(1)));
        FRAMEWORK
                .matcher(text)
                .results()
                .forEach(found -> frameworks.add(found.group(1).replace("Cocoa", "AppKit")));
        objCFiles += Language.of(file.toString(), List.of()).isObjC() ? 1 : 0;
    }
}

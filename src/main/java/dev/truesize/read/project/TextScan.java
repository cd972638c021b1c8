package dev.truesize.read.project;

import static java.util.Objects.requireNonNull;

import dev.truesize.input.ProjectOutline;
import dev.truesize.model.InputException;
import dev.truesize.token.Directive;
import dev.truesize.token.SourceText;
import dev.truesize.token.Tokens;
import dev.truesize.toolchain.Language;
import dev.truesize.toolchain.Lexer;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One pass over the text of a project's files, for what they include and implement. */
final class TextScan {
    /** The frameworks worth precompiling, by the name under which a file imports each. */
    private static final Map<String, String> FRAMEWORKS =
            Map.of("UIKit", "UIKit", "AppKit", "AppKit", "Cocoa", "AppKit");

    /** Building a precompiled header takes about as long as parsing two files. */
    private static final int FILES_WORTH_PRECOMPILING = 3;

    /** The folders of the files that write each include. */
    private final Map<Directive.Header, Set<Path>> includes = new LinkedHashMap<>();

    private final Set<String> implemented = new HashSet<>();
    private final Set<String> frameworks = new HashSet<>(Set.of("Foundation"));
    private int objCFiles;

    TextScan(List<Path> files, Lexer lexer) {
        for (Path file : files) {
            try {
                scan(file, lexer.lex(UserFiles.text(file)));
            } catch (InputException _) {
                // The file is reported when its turn comes to be read.
            }
        }
    }

    Map<Directive.Header, Set<Path>> includes() {
        return includes;
    }

    ProjectOutline outline() {
        return new ProjectOutline(implemented, objCFiles < FILES_WORTH_PRECOMPILING ? Set.of() : frameworks);
    }

    private void scan(Path file, SourceText text) {
        Path folder = requireNonNull(file.toAbsolutePath().normalize().getParent());
        text.directives().stream()
                .flatMap(directive -> directive.header().stream())
                .forEach(header -> {
                    includes.computeIfAbsent(header, _ -> new HashSet<>()).add(folder);
                    if (header.angled()) {
                        imported(header.name().split("/", 2)[0]);
                    }
                });
        Tokens code = text.code();
        code.findAll("@import").forEach(at -> imported(code.get(at + 1).text()));
        code.findAll("@implementation")
                .filter(at -> !code.get(at + 2).is("("))
                .forEach(at -> implemented.add(code.get(at + 1).text()));
        objCFiles += Language.of(file.toString(), List.of()).isObjC() ? 1 : 0;
    }

    private void imported(String name) {
        if (FRAMEWORKS.containsKey(name)) {
            frameworks.add(FRAMEWORKS.get(name));
        }
    }
}

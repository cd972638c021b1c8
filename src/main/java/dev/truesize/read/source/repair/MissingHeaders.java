package dev.truesize.read.source.repair;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.truesize.read.source.guess.RepairLog;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.token.Directive;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.UserFiles;
import dev.truesize.toolchain.process.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts empty headers in the place of those that are not there. What they declare is then made up as it is met. */
final class MissingHeaders {
    private static final Pattern DEPENDENCY = Pattern.compile("(?:[^\\s\\\\]++|\\\\[^\\n])++");
    private static final Pattern PLAIN_NAME =
            Pattern.compile("(?:[\\p{L}\\w+ -][\\p{L}\\w+. -]*/)*[\\p{L}\\w+ -][\\p{L}\\w+. -]*");

    private final RepairLog log;
    private final Workspace workspace;
    private @Nullable Path folder;

    MissingHeaders(RepairLog log, Workspace workspace) {
        this.log = log;
        this.workspace = workspace;
    }

    List<String> flags() {
        return folder == null ? List.of() : List.of("-idirafter", folder.toString());
    }

    /** Returns true if it made a header. With {@code onlyFrameworks}, a header in quotes stays the user's to find. */
    boolean supply(Parser parser, boolean onlyFrameworks) {
        // A parse stops at the first, and this lists them all.
        Map<Boolean, List<String>> exists = DEPENDENCY
                .matcher(parser.preprocess("-M", "-MG", "-MT", "x"))
                .results()
                .skip(1)
                .map(word -> word.group().replaceAll("\\\\(.)", "$1"))
                .collect(Collectors.partitioningBy(path -> Files.exists(Path.of(path))));
        int before = log.missingHeaders().size();
        for (String name : exists.getOrDefault(false, List.of())) {
            boolean wanted = !onlyFrameworks
                    || exists.getOrDefault(true, List.of()).stream()
                            .map(path -> parser.toolchain()
                                    .lexer()
                                    .lexBytes(new String(UserFiles.bytes(Path.of(path)), ISO_8859_1)))
                            .flatMap(file -> file.directives().stream())
                            .anyMatch(directive ->
                                    directive.header().equals(Optional.of(new Directive.Header(name, true))));
            if (wanted
                    && PLAIN_NAME.matcher(name).matches()
                    && log.missingHeaders().add(name)) {
                folder = folder == null ? workspace.newFile("missing") : folder;
                Toolchain.writeFile(folder.resolve(name), substitute(name));
                log.record("did without " + name);
            }
        }
        return log.missingHeaders().size() > before;
    }

    /** Any header of a framework brings in Foundation, and one of UIKit's the rest of UIKit. */
    private static String substitute(String name) {
        if (name.startsWith("UIKit/") && !name.equals("UIKit/UIKit.h")) {
            return "#if __has_include(<UIKit/UIKit.h>)\n#import <UIKit/UIKit.h>\n#endif\n";
        }
        return Character.isUpperCase(name.charAt(0)) ? "#import <Foundation/Foundation.h>\n" : "";
    }
}

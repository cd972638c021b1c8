package dev.truesize.read.source.objc;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCIvarDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCPropertyDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ObjCSynthesizeDecl;

import dev.truesize.input.Source;
import dev.truesize.model.Caveats;
import dev.truesize.read.source.guess.Guesses;
import dev.truesize.read.source.guess.RepairLog;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Written;
import dev.truesize.token.SourceText;
import dev.truesize.token.Tokens;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.Language;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out which Objective-C classes of a parse could have other ivars in the real build. */
public final class ObjCGuesses {
    private static final Pattern PRIVATE_HEADER = Pattern.compile("(?i)private|internal|protected|extension");

    private final Source source;
    private final Compilation compilation;
    private final RepairLog log;
    private final Guesses guesses;

    /** For each file, the indices of the keywords that start the blocks of each class. */
    private final Map<String, Map<String, List<Integer>>> heads = new HashMap<>();

    public ObjCGuesses(Source source, Compilation compilation, RepairLog log, Guesses guesses) {
        this.source = source;
        this.compilation = compilation;
        this.log = log;
        this.guesses = guesses;
    }

    /** {@code isImplemented} is false for a class whose real implementation is not in this parse. */
    Caveats about(ObjCClassScan.Parts parts, boolean isImplemented) {
        List<String> found = new ArrayList<>(source.guesses());
        // Under GNU's runtime every ivar is in the interface.
        if (!isImplemented && !compilation.usesGnuRuntime() && !isPasted(parts)) {
            found.add(
                    "its @implementation was not read, and may add ivars; name the file that has it, or make that file compile");
        }
        if (guesses.hasAnyCause()) {
            found.addAll(ofIvars(parts));
            parts.blocks().stream()
                    .map(block -> block.place().path())
                    .distinct()
                    .forEach(path -> found.addAll(ofText(parts, path)));
            log.missingHeaders().stream()
                    .filter(header -> mayExtend(header, parts.name))
                    .forEach(header -> found.add(header + " was not found, and may extend it; add its folder with -I"));
        }
        return Caveats.NONE.withGuesses(found);
    }

    /** Whether the user gave a declaration as the whole of a class. */
    private boolean isPasted(ObjCClassScan.Parts parts) {
        Path file = source.unit().file();
        String stem = String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
        return !source.wasFound()
                && parts.isInNamedFile()
                && !(Language.isHeader(file)
                        && Stream.of(".m", ".mm").anyMatch(end -> Files.exists(file.resolveSibling(stem + end))));
    }

    private static boolean mayExtend(String header, String className) {
        return !header.contains("/")
                && !header.endsWith("-Swift.h")
                && (Stream.of("+", "_", ".").anyMatch(next -> header.startsWith(className + next))
                        || PRIVATE_HEADER.matcher(header).find());
    }

    private List<String> ofIvars(ObjCClassScan.Parts parts) {
        List<String> found = new ArrayList<>();
        boolean synthesizes = false;
        for (Cursor block : parts.blocks()) {
            found.addAll(guesses.ofHeader(block));
            for (Cursor member : block.children()) {
                if (member.is(CXCursor_ObjCIvarDecl())) {
                    found.addAll(guesses.ofMember(member));
                } else if (member.is(CXCursor_ObjCSynthesizeDecl())) {
                    synthesizes = true;
                    found.addAll(
                            guesses.ofType(ObjCContentsReader.backing(member).type()));
                    guesses.macros()
                            .unknownBehind(
                                    Written.beforeName(member.referenced()).names())
                            .map(Guesses::dependsOn)
                            .ifPresent(found::add);
                }
            }
        }
        for (ObjCClassScan.Parts ancestor = parts.superclass;
                synthesizes && ancestor != null;
                ancestor = ancestor.superclass) {
            if (ancestor.inStandIn && ancestor.superclass != null) {
                found.add(
                        "the real " + ancestor.name
                                + " may have some of its properties, which then get no ivar; give its headers with --sysroot or -I");
                break;
            }
        }
        return found;
    }

    private List<String> ofText(ObjCClassScan.Parts parts, String path) {
        Set<String> accessors = parts.blocks().stream()
                .flatMap(block -> block.children(CXCursor_ObjCPropertyDecl()).stream())
                .flatMap(property -> Stream.of("", "set", "is", "get", "has").map(prefix -> prefix + property.name()))
                .collect(Collectors.toCollection(() -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER)));
        SourceText file = parts.declaration.owner().text(path);
        Tokens code = file.code();
        List<ObjCClassText> blocks = heads
                .computeIfAbsent(
                        path,
                        _ -> code.findAll("@interface", "@implementation")
                                .boxed()
                                .collect(Collectors.groupingBy(
                                        head -> code.get(head + 1).text())))
                .getOrDefault(parts.name, List.of())
                .stream()
                .flatMap(head -> ObjCClassText.at(code, head, accessors::contains).stream())
                .toList();
        List<String> found = new ArrayList<>();
        for (ObjCClassText block : blocks) {
            Stream.concat(
                            file.conditionals().stream()
                                    .filter(conditional -> block.dependsOn(conditional, blocks))
                                    .flatMap(conditional -> guesses.macros().unknownIn(conditional).stream()),
                            guesses.macros().unknownBehind(block.storageNames()).stream())
                    .map(Guesses::dependsOn)
                    .forEach(found::add);
            found.addAll(guesses.cuts(path, block.first().line(), block.last().line()));
        }
        return found;
    }
}

package dev.truesize.audit.fix;

import dev.truesize.advice.Containers;
import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutType;
import dev.truesize.model.CppNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files whose code could not all be read. One that names a record may initialise it by position. */
final class UnseenCode {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

    private final Map<String, String> fileByName = new HashMap<>();
    private final List<LaidOutType> named;
    private final Containers containers;

    UnseenCode(Draft draft) {
        draft.unseenFiles().stream()
                .filter(file -> Files.isRegularFile(Path.of(file)) && Files.isReadable(Path.of(file)))
                .forEach(file -> NAME.matcher(draft.text(Path.of(file)).replaceAll("#[ \\t]*(include|import).*", ""))
                        .results()
                        .forEach(name -> fileByName.putIfAbsent(name.group(), file)));
        this.named = draft.types().stream()
                .filter(type ->
                        type instanceof LaidOutRecord && fileNaming(type).isPresent())
                .toList();
        this.containers = new Containers(named, null);
    }

    /** Why the type has to stay as it is; empty if no such file names it, or a record that holds it. */
    Optional<String> obstacle(LaidOutType type) {
        return named.stream()
                .filter(other -> other.location().equals(type.location()) || containers.holds(other, type))
                .findFirst()
                .map(other -> "%s names %s, and its code could not all be read. Give its flags, or --exclude it"
                        .formatted(fileNaming(other).orElseThrow(), other.name()));
    }

    private Optional<String> fileNaming(LaidOutType type) {
        return type.names().stream()
                .flatMap(name -> Stream.ofNullable(fileByName.get(CppNames.simple(name))))
                .findFirst();
    }
}

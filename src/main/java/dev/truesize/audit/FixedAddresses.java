package dev.truesize.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutType;
import dev.truesize.read.Reading;
import dev.truesize.token.RegisterBlocks;
import dev.truesize.token.SourceText;
import dev.truesize.token.Token;
import dev.truesize.toolchain.Lexer;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the types that any of the files treats as {@link RegisterBlocks}. */
final class FixedAddresses {
    /** Spares the lexer the files that have no cast of a hexadecimal number or of a name in capitals. */
    private static final Pattern MAY_CAST =
            Pattern.compile("\\*\\s*(const\\s*)?[)>][\\s(]*(0[xX]|(?!NULL)[A-Z_][A-Z_0-9]+\\b(?!\\s*\\())");

    private final Lexer lexer;
    private final Map<Path, Set<String>> namesByFile = new HashMap<>();
    private final Set<String> namesInSources = new HashSet<>();
    private final boolean hasSource;

    FixedAddresses(List<Reading> readings, Lexer lexer) {
        this.lexer = lexer;
        this.hasSource = readings.stream().anyMatch(reading -> !reading.texts().isEmpty());
        readings.stream()
                .flatMap(reading -> reading.texts().stream())
                .distinct()
                .forEach(file -> namesInSources.addAll(namesIn(file)));
    }

    boolean places(LaidOutType type) {
        return hasSource
                && type instanceof LaidOutRecord
                && type.names().stream()
                        .map(name -> name.substring(Math.max(name.lastIndexOf(' '), name.lastIndexOf(':')) + 1))
                        .anyMatch(name -> namesInSources.contains(name)
                                || namesIn(Path.of(type.location().file())).contains(name));
    }

    private Set<String> namesIn(Path file) {
        return namesByFile.computeIfAbsent(file, _ -> {
            String text = Files.isRegularFile(file) ? new String(UserFiles.bytes(file), ISO_8859_1) : "";
            if (!text.contains("volatile")
                    && !(text.contains("0x") && MAY_CAST.matcher(text).find())) {
                return Set.of();
            }
            SourceText source = lexer.lexBytes(text);
            return Stream.concat(RegisterBlocks.in(source).stream(), RegisterBlocks.usedAsVolatile(source).stream())
                    .map(Token::text)
                    .collect(Collectors.toSet());
        });
    }
}

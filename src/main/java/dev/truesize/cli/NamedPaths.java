package dev.truesize.cli;

import dev.truesize.model.InputException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The paths on a command line, sorted into what the run reads and what it writes. */
record NamedPaths(List<Path> inputs, List<Path> outputs) {
    private static final Set<String> OUTPUT_OPTIONS =
            Set.of("--output", "--record", "--write-baseline", "--kit", "--save");

    /** Refuses two outputs in one place. A baseline that is read and then renewed is not among the outputs. */
    static NamedPaths of(CommandSpec command) {
        List<Path> inputs = new ArrayList<>();
        Map<String, Path> outputs = new LinkedHashMap<>();
        Path baseline = null;
        for (ArgSpec argument : command.args()) {
            String name = argument instanceof OptionSpec option ? option.longestName() : "";
            for (String value : argument.originalStringValues()) {
                if (OUTPUT_OPTIONS.contains(name)) {
                    addOutput(name, Path.of(value), outputs);
                } else if (name.equals("--classpath")) {
                    List.of(value.split(File.pathSeparator, -1)).forEach(entry -> inputs.add(Path.of(entry)));
                } else if (List.of(argument.auxiliaryTypes()).contains(Path.class)) {
                    inputs.add(Path.of(value.equals("-") ? "/dev/stdin" : value));
                    baseline = name.equals("--baseline") ? inputs.getLast() : baseline;
                }
            }
        }
        if (isSamePlace(baseline, outputs.get("--write-baseline"))) {
            outputs.remove("--write-baseline");
        }
        return new NamedPaths(inputs, List.copyOf(outputs.values()));
    }

    private static void addOutput(String option, Path path, Map<String, Path> outputs) {
        outputs.forEach((other, taken) -> {
            if (isSamePlace(path, taken) && (Files.isRegularFile(path) || !Files.exists(path))) {
                throw new InputException(other + " and " + option + " both name " + path + ". Give each its own file");
            }
        });
        outputs.put(option, path);
    }

    private static boolean isSamePlace(@Nullable Path first, @Nullable Path second) {
        try {
            return first != null
                    && second != null
                    && first.toFile().getCanonicalFile().equals(second.toFile().getCanonicalFile());
        } catch (IOException e) {
            throw new UncheckedIOException("cannot resolve " + first + " or " + second, e);
        }
    }
}

package dev.truesize.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * Describes one command to picocli. Its annotations would say the same, but the JVM makes a class for each kind, which takes
 * longer than showing a struct does. An option's synonyms are written with spaces between them.
 */
final class Options {
    private final CommandSpec command = CommandSpec.create();
    private final List<Declared> declared = new ArrayList<>();

    /** {@code receiver} gets the value, if the command line has one. */
    private record Declared(Supplier<ArgSpec> argument, Consumer<Object> receiver) {}

    private final List<Runnable> deliveries = new ArrayList<>();

    void describe(String... lines) {
        command.usageMessage().description(lines).sortOptions(false).abbreviateSynopsis(true);
    }

    void examples(String... lines) {
        command.usageMessage()
                .footer(Stream.concat(
                                Stream.of("", "Examples:"), Arrays.stream(lines).map(line -> "  " + line))
                        .toArray(String[]::new));
    }

    OptionSpec.Builder flag(String names, Consumer<Boolean> receiver, String description) {
        return option(names, description, value -> receiver.accept((Boolean) value))
                .type(boolean.class)
                .initialValue(false);
    }

    <T> OptionSpec.Builder single(String names, String label, Class<T> type, Consumer<T> receiver, String description) {
        return option(names, description, value -> receiver.accept(type.cast(value)))
                .paramLabel(label)
                .type(type);
    }

    <T> OptionSpec.Builder repeated(
            String names, String label, Class<T> type, Consumer<List<T>> receiver, String description) {
        return option(names, description, values -> receiver.accept(listOf(type, values)))
                .paramLabel(label)
                .type(List.class)
                .auxiliaryTypes(type);
    }

    <T> void parameters(String label, Class<T> type, Consumer<List<T>> receiver, String description) {
        PositionalParamSpec.Builder builder = PositionalParamSpec.builder()
                .index("0..*")
                .arity("0..*")
                .paramLabel(label)
                .type(List.class)
                .auxiliaryTypes(type)
                .description(description);
        declared.add(new Declared(builder::build, values -> receiver.accept(listOf(type, values))));
    }

    /** Call once, after the last declaration. */
    CommandSpec build() {
        for (Declared one : declared) {
            ArgSpec argument = one.argument().get();
            command.add(argument);
            deliveries.add(() -> {
                if (!argument.originalStringValues().isEmpty()) {
                    one.receiver().accept(argument.getValue());
                }
            });
        }
        return command;
    }

    /** Hands each value that was parsed to its receiver, and returns the paths among them. */
    NamedPaths deliver() {
        deliveries.forEach(Runnable::run);
        return NamedPaths.of(command);
    }

    private OptionSpec.Builder option(String names, String description, Consumer<Object> receiver) {
        OptionSpec.Builder builder = OptionSpec.builder(names.split(" ", -1)).description(description);
        declared.add(new Declared(builder::build, receiver));
        return builder;
    }

    private static <T> List<T> listOf(Class<T> type, Object values) {
        return ((List<?>) values).stream().map(type::cast).toList();
    }
}

package dev.truesize.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * Declares one command's options to picocli, in the order of the help. An option's synonyms have spaces between them.
 * picocli's annotations would add more than a third to a short run, as docs/benchmarks.md shows.
 */
record Options(CommandSpec command) {
    static final Trait COMMA_SEPARATED = option -> option.splitRegex(",");
    static final Trait REQUIRED = option -> option.required(true);
    static final Trait LISTED_LAST = option -> option.order(1);

    /** Anything more that picocli is to know of an option. */
    interface Trait {
        void addTo(OptionSpec.Builder option);
    }

    record Flag(ArgSpec argument) {
        boolean isSet() {
            return argument.<Boolean>getValue();
        }
    }

    record Single<T>(ArgSpec argument) {
        /** Null if the command line does not give it. */
        @Nullable
        T get() {
            return argument.getValue();
        }

        T orElse(T fallback) {
            return requireNonNullElse(get(), fallback);
        }
    }

    record Many<T>(ArgSpec argument) {
        List<T> get() {
            return requireNonNullElse(argument.getValue(), List.of());
        }
    }

    Flag flag(String names, String description, Trait... traits) {
        return new Flag(add(named(names, description).type(boolean.class).initialValue(false), traits));
    }

    <T> Single<T> single(String names, String label, Class<T> type, String description, Trait... traits) {
        return new Single<>(add(named(names, description).paramLabel(label).type(type), traits));
    }

    <T> Many<T> repeated(String names, String label, Class<T> type, String description, Trait... traits) {
        return new Many<>(
                add(named(names, description).paramLabel(label).type(List.class).auxiliaryTypes(type), traits));
    }

    <T> Many<T> parameters(String label, Class<T> type, String description) {
        PositionalParamSpec parameters = PositionalParamSpec.builder()
                .index("0..*")
                .arity("0..*")
                .paramLabel(label)
                .type(List.class)
                .auxiliaryTypes(type)
                .description(description)
                .build();
        command.add(parameters);
        return new Many<>(parameters);
    }

    /** For every command that ends in a verdict. */
    Flag strict() {
        return flag("--strict", "Exit 3 if anything was not compared, even what you did not name.");
    }

    private static OptionSpec.Builder named(String names, String description) {
        return OptionSpec.builder(names.split(" ", -1)).description(description);
    }

    private OptionSpec add(OptionSpec.Builder builder, Trait... traits) {
        List.of(traits).forEach(trait -> trait.addTo(builder));
        OptionSpec option = builder.build();
        command.add(option);
        return option;
    }
}

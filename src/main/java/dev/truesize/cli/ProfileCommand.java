package dev.truesize.cli;

import dev.truesize.cli.Options.Flag;
import dev.truesize.cli.Options.Many;
import dev.truesize.cli.Options.Single;
import dev.truesize.cli.output.Output;
import dev.truesize.model.InputException;
import dev.truesize.profile.Profiler;
import dev.truesize.profile.output.ProfileHtml;
import dev.truesize.profile.output.ProfileJson;
import dev.truesize.profile.output.ProfileText;
import dev.truesize.profile.result.Moment;
import dev.truesize.profile.result.Profile;
import dev.truesize.profile.result.ProfileFormat;
import dev.truesize.profile.result.ProfileResult;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.OutputGuard;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** {@code truesize profile}. */
final class ProfileCommand extends Subcommand {
    private final Single<Moment> at =
            options.single("--at", "peak|exit", Moment.class, "When to look at the heap (default: peak).");
    private final Single<Path> save =
            options.single("--save", "FILE", Path.class, "Save the profile, for --load, --against and audit --counts.");
    private final Single<Path> load =
            options.single("--load", "FILE", Path.class, "Show a saved profile, and run nothing.");
    private final Single<Path> against =
            options.single("--against", "FILE", Path.class, "Show the change from an earlier profile, by type.");
    private final Many<String> misplaced =
            options.parameters("-- COMMAND", String.class, "The program and its arguments. Build it with -g.");
    private final Flag strict = options.strict();

    ProfileCommand() {
        describe(
                "profile",
                "Run a program, and say which types hold its memory and what would shrink it.",
                "The program keeps its standard streams, so the report goes to standard error. Another format: html.");
        examples(
                "truesize profile --save before.json -- ./server --port 8080",
                "truesize profile --against before.json -- ./server --port 8080",
                "truesize profile --load before.json --format html --output heap.html");
    }

    @Override
    List<Format> moreFormats() {
        return List.of(Format.HTML);
    }

    @Override
    int run(Session session) {
        List<String> command = session.clangFlags();
        if (!misplaced.get().isEmpty() || command.isEmpty() == (load.get() == null)) {
            throw new InputException(
                    "give either a command after --, as in 'truesize profile -- ./program', or --load FILE");
        }
        // A mistake in these must show before a long run, and not after it.
        Profile earlier = against.get() == null ? null : read(against.get(), session);
        Stream.of(save.get(), session.output()).filter(Objects::nonNull).forEach(ProfileCommand::requireFolderOf);
        command.stream()
                .limit(1)
                .flatMap(name -> session.host().program(name).stream())
                .forEach(OutputGuard::reading);

        Profile profile = load.get() != null
                ? read(load.get(), session)
                : new Profiler(new Toolchain(session.workspace(), Map.of())).profile(command, at.orElse(Moment.PEAK));
        if (at.orElse(profile.at()) != profile.at()) {
            throw new InputException(load.get() + " was taken at "
                    + profile.at().label() + ". Run the program again for another moment");
        }
        if (save.get() != null) {
            Output.toFile(save.get(), out -> out.print(ProfileFormat.write(profile)));
        }
        ProfileResult result = ProfileResult.of(profile, earlier, strict.isSet());
        Consumer<PrintWriter> report = out -> {
            switch (session.format()) {
                case JSON -> ProfileJson.print(result, out);
                case HTML -> ProfileHtml.print(result, out);
                default -> new ProfileText(result, out, session.style()).print();
            }
        };
        if (session.output() == null && !command.isEmpty()) {
            Output.toStream(session.terminal().err(), report);
        } else {
            session.print(report);
        }
        return ExitCode.of(result.verdict());
    }

    private static Profile read(Path file, Session session) {
        return ProfileFormat.parse(session.read(file), Session.name(file));
    }

    private static void requireFolderOf(Path file) {
        if (Files.isDirectory(file) || !Files.isDirectory(file.toAbsolutePath().resolveSibling(""))) {
            throw new InputException("cannot write " + file + ": name a file in a folder that exists");
        }
    }
}

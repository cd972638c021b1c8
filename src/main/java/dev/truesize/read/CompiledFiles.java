package dev.truesize.read;

import static java.util.stream.Collectors.joining;

import dev.truesize.model.Declarations;
import dev.truesize.model.InputException;
import dev.truesize.model.Selection;
import dev.truesize.read.binary.dwarf.DebugInfoReader;
import dev.truesize.read.binary.objc.Binaries;
import dev.truesize.target.Compiler;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.process.Host;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** What the compiled files of a request hold: records in their debug information, and Objective-C classes. */
final class CompiledFiles {
    private final DebugInfoReader records;
    private final Binaries classes;

    CompiledFiles(List<Path> files, Host host) {
        this.records = new DebugInfoReader(host.root());
        this.classes =
                new Binaries(files.stream().filter(file -> !records.add(file)).toList());
    }

    /** The targets that the files hold code for. */
    List<Target> targets() {
        return Stream.of(Targets.ALL, records.targets())
                .flatMap(Collection::stream)
                .filter(target ->
                        classes.targets().contains(target) || records.targets().contains(target))
                .distinct()
                .toList();
    }

    void addTo(ReadingBuilder reading, Target target, Selection selection) {
        if (!targets().contains(target)) {
            throw new InputException("the compiled input holds no code for " + target + ", only for "
                    + targets().stream().map(Target::name).collect(joining(" and ")));
        }
        if (classes.targets().contains(target)) {
            reading.add(classes.read(target, selection), classes.knownNames());
        }
        if (records.targets().contains(target)) {
            Declarations all = records.read(target);
            reading.addCompiled(
                    selection.globs().isEmpty()
                            ? all
                            : all.withRecords(all.records().stream()
                                    .filter(record -> selection.takes(record.names(), true))
                                    .toList()),
                    records.wasBuiltByGcc(target) && target.hasGcc() ? Compiler.Family.GCC : Compiler.Family.CLANG,
                    records.figures(target),
                    selection.globs().isEmpty()
                            ? List.of()
                            : all.records().stream()
                                    .flatMap(record -> record.names().stream())
                                    .toList());
        } else if (classes.knownNames().isEmpty()) {
            reading.add(
                    new Declarations(List.of(), List.of(), List.of())
                            .plus(
                                    List.of(),
                                    List.of(
                                            "structs are read from debug information. Name the program's .dSYM, or object files built with -g.")),
                    List.of());
        }
    }
}

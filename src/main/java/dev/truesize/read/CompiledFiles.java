package dev.truesize.read;

import dev.truesize.input.Purpose;
import dev.truesize.model.declared.Selection;
import dev.truesize.read.binary.CompiledInput;
import dev.truesize.read.binary.TypeReader;
import dev.truesize.read.binary.container.Inventory;
import dev.truesize.read.binary.dwarf.DwarfReader;
import dev.truesize.read.binary.objc.ObjCReader;
import dev.truesize.read.binary.swift.SwiftClassGraph;
import dev.truesize.read.binary.swift.SwiftReader;
import dev.truesize.target.Compiler;
import dev.truesize.target.Target;
import dev.truesize.toolchain.process.Host;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** What the compiled files of a request hold: records in their debug information, Objective-C classes and Swift types. */
final class CompiledFiles {
    private final CompiledInput input;

    CompiledFiles(List<Path> files, Host host) {
        this(files, _ -> false, host, Purpose.LAYOUTS);
    }

    /** A file that cannot be read is refused if the user named it, and counted as unread if it was found in a folder. */
    CompiledFiles(List<Path> files, Predicate<Path> isNamed, Host host, Purpose purpose) {
        this.input = new CompiledInput(
                files.stream().flatMap(file -> Inventory.of(file).stream()).toList(),
                isNamed,
                List.of(new DwarfReader(host.root(), purpose), new ObjCReader(), new SwiftReader()));
    }

    /** The targets that the files are meant for. */
    List<Target> targets() {
        return input.targets();
    }

    void addTo(ReadingBuilder reading, Target target, Selection selection) {
        TypeReader.Types types = input.read(target, selection);
        reading.addCompiled(
                SwiftClassGraph.join(types.declarations()),
                types.builtByGcc() && target.hasGcc() ? Compiler.Family.GCC : Compiler.Family.CLANG,
                types.figures(),
                types.knownNames());
    }
}

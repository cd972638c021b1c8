package dev.truesize.read;

import dev.truesize.input.SourceFile;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.compiler.CompilerFigures;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Symbols;
import dev.truesize.model.identity.DeclarationMerger;
import dev.truesize.model.use.FileFact;
import dev.truesize.model.use.OrderFacts;
import dev.truesize.read.project.Surroundings;
import dev.truesize.report.Words;
import dev.truesize.target.Abi;
import dev.truesize.target.Compiler;
import dev.truesize.target.LayoutFlags;
import dev.truesize.target.Shape;
import dev.truesize.target.Target;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers what files declare for one target, and keeps no more of each file than is new. */
final class ReadingBuilder {
    private final Target target;
    private final Map<String, String> realPaths = new HashMap<>();
    private final DeclarationMerger merger = new DeclarationMerger(file -> realPaths.computeIfAbsent(
            file, _ -> UserFiles.realPath(Path.of(file)).toString()));
    private final CompilerFigures figures = new CompilerFigures();
    private final List<SourceFile> files = new ArrayList<>();
    private final List<Abi> abis = new ArrayList<>();
    private final Map<Abi, Set<String>> namesByAbi = new LinkedHashMap<>();
    private final Set<String> knownNames = new LinkedHashSet<>();
    private final List<OrderFacts> orderFacts = new ArrayList<>();
    private final Set<Path> included = new HashSet<>();
    private final Set<Path> texts = new HashSet<>();

    private List<NamedRecord> compiled = List.of();
    private Compiler.Family ofBinaries = Compiler.Family.CLANG;

    ReadingBuilder(Target target) {
        this.target = target;
    }

    /** With {@code whole}, the reading keeps the {@link SourceFile} too, for a job that compiles it again. */
    void add(SourceFile file, boolean whole) {
        Declarations kept = merger.add(
                Optional.of(file.name()),
                file.declarations(),
                record -> Optional.ofNullable(file.figures().of(record))
                        .map(Shape::size)
                        .orElse(0L));
        if (whole) {
            files.add(file);
        }
        if (whole || !file.declarations().symbols().equals(Symbols.NONE)) {
            figures.putAll(file.figures());
        } else {
            figures.putThoseOf(kept, file.figures());
        }
        abis.add(file.abi());
        Set<String> names = namesByAbi.computeIfAbsent(file.abi(), _ -> new HashSet<>());
        file.declarations().records().forEach(record -> names.add(record.name()));
        knownNames.addAll(file.knownNames());
        included.addAll(file.included());
        texts.addAll(file.included());
        texts.add(file.compilation().unit().file());
        orderFacts.add(file.orderFacts());
    }

    void add(Declarations declarations, Collection<String> names) {
        merger.add(declarations);
        knownNames.addAll(names);
    }

    /** Call this after the last source file, as it adds what the other files name. */
    void add(Surroundings project) {
        Set<String> read = orderFacts.stream()
                .flatMap(facts -> facts.uses().stream())
                .flatMap(fact ->
                        fact instanceof FileFact.Read file && file.bySource() ? Stream.of(file.path()) : Stream.empty())
                .collect(Collectors.toSet());
        orderFacts.add(OrderFacts.ofUses(project.facts(read)));
    }

    /** Adds what compiled files declare. The DWARF reader has already merged identical records. */
    void addCompiled(
            Declarations declarations, Compiler.Family builder, CompilerFigures theirs, Collection<String> names) {
        ofBinaries = builder;
        compiled = declarations.records();
        figures.putAll(theirs);
        add(declarations.withRecords(List.of()), names);
    }

    boolean hasSource() {
        return !abis.isEmpty();
    }

    boolean hasIncluded(Path header) {
        return included.contains(UserFiles.realPath(header));
    }

    Reading build() {
        Declarations merged = merger.result();
        Abi abi = commonAbi();
        return new Reading(
                abi,
                files,
                texts,
                merged.withRecords(Stream.concat(markOutvoted(merged.records(), abi).stream(), compiled.stream())
                        .toList()),
                figures,
                List.copyOf(knownNames),
                OrderFacts.of(orderFacts));
    }

    /**
     * Marks the records that their own file's compiler or flags lay out otherwise than the common ABI does. Between two
     * builds by clang there is no need, as the parser's figures take the place of the model's.
     */
    private List<NamedRecord> markOutvoted(List<NamedRecord> records, Abi common) {
        List<NamedRecord> marked = new ArrayList<>(records);
        Layouts shown = new Layouts(common);
        namesByAbi.forEach((abi, names) -> {
            if (!abi.equals(common) && (abi.isGcc() || common.isGcc())) {
                Layouts own = new Layouts(abi);
                marked.replaceAll(record -> names.contains(record.name()) && !agree(own.of(record), shown.of(record))
                        ? outvoted(record, own)
                        : record);
            }
        });
        return marked;
    }

    private static NamedRecord outvoted(NamedRecord record, Layouts own) {
        String doubt =
                "it is shown as most files are built, but with the flags of its own file %s gives it %s; name that file alone"
                        .formatted(
                                own.abi().compiler().family().title(),
                                Words.count(own.of(record).size(), "byte"));
        return record.withCaveats(record.caveats().withGuesses(List.of(doubt)));
    }

    private static boolean agree(RecordLayout one, RecordLayout other) {
        return one.size() == other.size()
                && one.align() == other.align()
                && one.bitOffsets().equals(other.bitOffsets())
                && one.baseOffsets().equals(other.baseOffsets());
    }

    /** The ABI of most files. */
    private Abi commonAbi() {
        if (abis.size() < 2) {
            return abis.isEmpty() ? Abi.of(target).withFamily(ofBinaries) : abis.getFirst();
        }
        // Only the files that hold a wide _BitInt have asked the compiler for its rule.
        Compiler compiler = Collections.min(
                abis.stream().map(Abi::compiler).toList(), Comparator.comparing(Compiler::alignsWideBitIntTo16));
        boolean mostlyGcc = 2 * abis.stream().filter(Abi::isGcc).count() > abis.size();
        Map<LayoutFlags, Long> votes = abis.stream().collect(Collectors.groupingBy(Abi::flags, Collectors.counting()));
        return new Abi(
                target,
                compiler.withFamily(mostlyGcc ? Compiler.Family.GCC : Compiler.Family.CLANG),
                Collections.max(
                        votes.keySet(),
                        Comparator.<LayoutFlags, Long>comparing(flags -> votes.getOrDefault(flags, 0L))
                                .thenComparing(LayoutFlags::toString)));
    }
}

package dev.truesize.verify.expect;

import dev.truesize.evidence.Evidence;
import dev.truesize.evidence.Item;
import dev.truesize.input.SourceFile;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.Prediction;
import dev.truesize.layout.cpp.MsvcDifferences;
import dev.truesize.layout.objc.ObjCClassLayouts;
import dev.truesize.model.Caveats;
import dev.truesize.model.Location;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.objc.ObjCClass;
import dev.truesize.read.Reading;
import dev.truesize.target.Compiler;
import dev.truesize.witness.question.Questions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that is under verification on one target: the questions for the witnesses, and the model's own answers. */
public final class TargetExpectations {
    private final List<FileExpectations> files = new ArrayList<>();
    private final ObjCClassLayouts.Assumptions assumptions;
    private final Questions questions;
    private final Map<String, Expectation> byKey = new LinkedHashMap<>();

    /** A witness gets the source with the same guess in it, so its agreement does not prove these. */
    private final Map<Item, String> guessed = new LinkedHashMap<>();

    /** For each digest, the facts beyond the digest that tell its files apart. */
    private final Map<String, List<Object>> variantsByDigest = new HashMap<>();

    /** The model follows {@code compiler}, which is the witness's. */
    public TargetExpectations(Reading reading, Compiler compiler, ObjCClassLayouts.Assumptions assumptions) {
        this.assumptions = assumptions;
        List<ObjCClass> classes = reading.declarations().classes();
        Set<String> needed = classes.stream().map(ObjCClass::name).collect(Collectors.toSet());
        for (SourceFile file : reading.files().stream()
                .sorted(Comparator.comparing(SourceFile::name))
                .toList()) {
            Declarations own = file.declarations()
                    .withClasses(file.declarations().classes().stream()
                            .filter(one -> needed.contains(one.name()))
                            .toList());
            files.add(new FileExpectations(
                    file, Prediction.of(file.abi().withCompiler(compiler), null, own), this::keyFor));
        }
        // At run time each class has the superclass that all files together give it.
        Prediction whole = Prediction.of(
                new Layouts(reading.abi().withCompiler(compiler)),
                null,
                new Declarations(List.of(), classes, List.of()),
                assumptions);
        MsvcDifferences.mark(reading.declarations(), whole.layouts())
                .records()
                .forEach(record -> noteGuess(record.name(), record.location(), record.caveats()));
        whole.classes()
                .listed()
                .forEach(one -> noteGuess(one.name(), one.declaration().location(), one.caveats()));
        ObjCHarnessExpectations harness = new ObjCHarnessExpectations(whole);
        ObjCLiveExpectations live = new ObjCLiveExpectations(whole, reading.figures());
        this.questions = new Questions(
                reading.target(),
                files.stream().map(FileExpectations::questions).toList(),
                harness.questions(),
                live.questions(),
                assumptions.extraBytes());
        Stream.of(
                        files.stream().flatMap(FileExpectations::expectations),
                        harness.expectations().stream(),
                        live.expectations().stream())
                .flatMap(Function.identity())
                .forEach(expectation -> byKey.merge(expectation.key(), expectation, Expectation::alsoOf));
    }

    public Questions questions() {
        return questions;
    }

    public ObjCClassLayouts.Assumptions assumptions() {
        return assumptions;
    }

    /** Whether all these are keys of questions here. */
    public boolean asks(Set<String> keys) {
        return byKey.keySet().containsAll(keys);
    }

    /** The figures that no witness was asked for or could give, and why. */
    public Map<Item, String> unasked(List<Evidence> evidence) {
        Map<Item, String> all = new LinkedHashMap<>(guessed);
        Set<Item> measured = evidence.stream()
                .flatMap(one -> one instanceof Evidence.Ran ran ? ran.types().stream() : Stream.empty())
                .map(Evidence.OfType::type)
                .collect(Collectors.toSet());
        files.stream()
                .flatMap(FileExpectations::fromDumps)
                .filter(item -> !measured.contains(item))
                .forEach(item -> all.put(
                        item, "only a compiler's dump of its layouts has them, and none gave them under this name"));
        files.forEach(file -> all.putAll(file.unasked()));
        return all;
    }

    Collection<Expectation> expectations() {
        return byKey.values();
    }

    private void noteGuess(String type, Location location, Caveats caveats) {
        if (!caveats.isExact()) {
            guessed.put(Item.trueFiguresOf(type, location), caveats.inexactBecause());
        }
    }

    /** Two files that the model reads alike may still differ to the compiler, and then each is asked about. */
    private String keyFor(String digest, Object more) {
        List<Object> known = variantsByDigest.computeIfAbsent(digest, _ -> new ArrayList<>());
        if (!known.contains(more)) {
            known.add(more);
        }
        return known.indexOf(more) == 0 ? digest : digest + "-" + known.indexOf(more);
    }
}

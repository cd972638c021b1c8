package dev.truesize.witness;

import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Heap;
import dev.truesize.evidence.Quantity;
import dev.truesize.evidence.Recording;
import dev.truesize.toolchain.process.Host;
import dev.truesize.witness.live.LiveHeap;
import dev.truesize.witness.live.LiveObjCRuntime;
import dev.truesize.witness.question.FileQuestions;
import dev.truesize.witness.question.Questions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The allocator and the Objective-C runtime inside this JVM. No compiler is involved, so it is told the parser's size
 * for each record and ivar, and the order of the ivars.
 */
record LiveWitness(Host host, @Nullable Path mallocLibrary) implements Witness {
    @Override
    public EvidenceKind kind() {
        return EvidenceKind.LIVE;
    }

    @Override
    public Testimony measure(Questions questions) {
        if (!host.is(questions.target())) {
            return new Testimony.Absent("the target is not this JVM's");
        }
        if (mallocLibrary != null) {
            return new Testimony.Absent("this JVM does not allocate with that library");
        }
        Map<String, Figures> answers = new LinkedHashMap<>();
        List<Long> requests = new ArrayList<>();
        for (FileQuestions file : questions.files()) {
            Figures sizes = new Figures();
            file.parsedSizes().forEach((type, size) -> sizes.put(type, Quantity.SIZE, size));
            answers.put(file.blocksKey(), sizes);
            requests.addAll(file.parsedSizes().values());
        }
        Heap heap = LiveHeap.ofProcess(host).withSizeClasses().measure(requests);
        List<String> notes = new ArrayList<>(questions.liveClasses().leftOut());
        String runtime = buildClasses(questions, answers, notes)
                ? host.isMac() ? ", with Apple's runtime" : ", with GNU's runtime"
                : "";
        return new Testimony.Given(
                "this JVM" + runtime,
                new Recording(Map.of(), answers, heap),
                notes,
                new Recording(host.description(), Map.of(), heap));
    }

    /** Returns true if any class was built. */
    private boolean buildClasses(Questions questions, Map<String, Figures> answers, List<String> notes) {
        List<Questions.LiveClass> classes = questions.liveClasses().questions();
        if (classes.isEmpty()) {
            return false;
        }
        Optional<LiveObjCRuntime> runtime = LiveObjCRuntime.of(host);
        runtime.ifPresentOrElse(
                found -> classes.forEach(one -> answers.put(
                        one.key(), found.build(one.name(), one.superclass(), one.ivars(), questions.extraBytes()))),
                () -> notes.add(
                        "left out the classes: no Objective-C runtime is installed (apt-get install libobjc4)"));
        return runtime.isPresent();
    }
}

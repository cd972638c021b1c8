package dev.truesize.witness;

import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Heap;
import dev.truesize.evidence.Recording;
import dev.truesize.layout.Layouts;
import dev.truesize.toolchain.process.Host;
import dev.truesize.witness.question.FileQuestions;
import dev.truesize.witness.question.Questions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Has the JDK build each record as a {@code MemoryLayout}. It must be told where the padding is, so it sees the model's. */
public record FfmWitness(Host host) implements Witness {
    @Override
    public EvidenceKind kind() {
        return EvidenceKind.FFM;
    }

    @Override
    public Testimony measure(Questions questions) {
        boolean onHost = host.is(questions.target());
        Map<String, Figures> answers = new LinkedHashMap<>();
        for (FileQuestions file : questions.files()) {
            answers.put(
                    file.layoutsKey(),
                    new FfmFigures(new Layouts(file.abi()), onHost)
                            .measure(file.declared().stream()
                                    .filter(record -> !record.isClass()
                                            && !record.record().isBareClass())
                                    .toList()));
        }
        return new Testimony.Given(
                "JDK " + Runtime.version().feature() + (onHost ? " and its linker" : ""),
                new Recording(Map.of(), answers, Heap.NONE),
                List.of(),
                null);
    }
}

package dev.truesize.witness.harness;

import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.print.CSource;
import dev.truesize.model.print.Standalone;
import dev.truesize.witness.question.FileQuestions;
import dev.truesize.witness.question.RecordQuestion;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A file's records rewritten as plain C, for a compiler that cannot name them in the user's source. */
public record StandaloneRecords(String digest, String definitions, List<RecordQuestion> records) {
    public StandaloneRecords {
        records = List.copyOf(records);
    }

    /** The records of a file that plain C can restate. */
    public static StandaloneRecords of(FileQuestions questions) {
        return of(questions, _ -> true);
    }

    /** All of a file's records, to follow its source. Only the records inside functions are restated. */
    static StandaloneRecords ofLocalTypes(FileQuestions questions) {
        Predicate<NamedRecord> isLocal = record -> record.role() == NamedRecord.Role.LOCAL;
        return questions.declared().stream().anyMatch(isLocal)
                ? of(questions, isLocal)
                : new StandaloneRecords(questions.digest(), "", questions.records());
    }

    private static StandaloneRecords of(FileQuestions questions, Predicate<NamedRecord> restated) {
        List<NamedRecord> declared = questions.declared();
        Standalone standalone = new Standalone("truesize_c_");
        CSource source = new CSource();
        List<RecordQuestion> records = new ArrayList<>();
        for (int i = 0; i < declared.size(); i++) {
            RecordQuestion asked = questions.records().get(i);
            if (!restated.test(declared.get(i))) {
                records.add(asked);
            } else if (standalone.canRestate(declared.get(i).type())) {
                CType type = standalone.of(declared.get(i).type());
                source.define(type);
                records.add(new RecordQuestion(asked.name(), CSyntax.spell(type), asked.members()));
            }
        }
        return new StandaloneRecords(questions.digest(), source.text(), records);
    }

    /** gcc has no {@code _BitInt} before version 14, and then not on every target. */
    public boolean needsClang() {
        return definitions.contains("_BitInt(");
    }

    public String source(int number) {
        return definitions + RecordTable.source(records, number);
    }
}

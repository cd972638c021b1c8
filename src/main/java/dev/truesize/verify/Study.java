package dev.truesize.verify;

import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Quantity;
import dev.truesize.layout.FieldLayout;
import dev.truesize.layout.Prediction;
import dev.truesize.model.Declarations;
import dev.truesize.model.Digest;
import dev.truesize.model.Field;
import dev.truesize.model.NamedRecord;
import dev.truesize.read.clang.SourceReader;
import dev.truesize.target.Shape;
import dev.truesize.witness.harness.StandaloneRecords;
import dev.truesize.witness.question.Questions;
import dev.truesize.witness.question.RecordQuestion;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** One source file on one target: what the witnesses are asked about it, and what the model expects them to say. */
final class Study {
    /** Each bit-field takes a whole copy of its record in the object file. */
    private static final long MAX_IMAGE_BYTES = 16L << 20;

    private static final long MAX_IMAGE_BYTES_IN_FILE = 512L << 20;

    private final Prediction prediction;
    private final Questions questions;
    private final Figures fromCompiler = new Figures();
    private final List<String> notes = new ArrayList<>();
    private final Expectation ofRecords;
    private final Expectation ofClasses;
    private long imageBytes;

    Study(SourceReader.Reading reading) {
        Declarations declarations = reading.declarations();
        prediction = Prediction.of(reading.compilation().target(), null, declarations);
        List<RecordQuestion> asked =
                declarations.records().stream().map(this::ask).toList();
        questions = new Questions(reading.compilation(), Digest.of(declarations), asked);
        ofRecords = new Expectation(questions.digest(), fromCompiler, requests(), notes);
        ofClasses = EmittedStudy.of(prediction, reading.compilation().usesGnuRuntime());
    }

    Prediction prediction() {
        return prediction;
    }

    Questions questions() {
        return questions;
    }

    /** What a compiler should say of the records, in an object file or in a running program. */
    Expectation ofRecords() {
        return ofRecords;
    }

    Expectation ofClasses() {
        return ofClasses;
    }

    StandaloneRecords standalone() {
        return StandaloneRecords.of(questions, prediction.declarations().records());
    }

    Figures expectedOfJdk() {
        Figures figures = new Figures();
        for (NamedRecord record : prediction.declarations().records()) {
            figures.put(record.name(), Quantity.ACCEPTED, 1);
            putShape(record, figures);
            for (FieldLayout member : membersOf(record)) {
                figures.putMember(
                        record.name(),
                        member.field().label(),
                        member.bitOffset(),
                        member.field().isBitField() ? OptionalLong.empty() : OptionalLong.of(member.bitSize()));
            }
        }
        return figures;
    }

    /** The request that each type makes of the allocator. */
    private Map<String, Long> requests() {
        Map<String, Long> requests = new LinkedHashMap<>();
        prediction
                .declarations()
                .records()
                .forEach(record ->
                        requests.put(record.name(), prediction.shapeOf(record).size()));
        return requests;
    }

    private RecordQuestion ask(NamedRecord record) {
        List<FieldLayout> members = membersOf(record);
        boolean withBitFields = reserveImages(
                record,
                members.stream().filter(member -> member.field().isBitField()).count());
        putShape(record, fromCompiler);
        List<RecordQuestion.Member> asked = new ArrayList<>();
        for (FieldLayout member : members) {
            Field field = member.field();
            if (withBitFields || !field.isBitField()) {
                RecordQuestion.Kind kind = field.isBitField()
                        ? RecordQuestion.Kind.BIT_FIELD
                        : field.isFlexibleArray() ? RecordQuestion.Kind.FLEXIBLE_ARRAY : RecordQuestion.Kind.ORDINARY;
                asked.add(new RecordQuestion.Member(field.label(), kind));
                fromCompiler.putMember(
                        record.name(),
                        field.label(),
                        member.bitOffset(),
                        field.isFlexibleArray() ? OptionalLong.empty() : OptionalLong.of(member.bitSize()));
            }
        }
        return new RecordQuestion(record.name(), record.typeExpression(), asked);
    }

    private boolean reserveImages(NamedRecord record, long bitFields) {
        long size = prediction.shapeOf(record).size();
        if (bitFields > 0 && size > Math.min(MAX_IMAGE_BYTES, MAX_IMAGE_BYTES_IN_FILE - imageBytes) / bitFields) {
            notes.add("the bit-fields of " + record.name()
                    + " were not measured: it is too large to put in an object file");
            return false;
        }
        imageBytes += size * bitFields;
        return true;
    }

    private void putShape(NamedRecord record, Figures figures) {
        Shape shape = prediction.shapeOf(record);
        figures.put(record.name(), Quantity.SIZE, shape.size());
        figures.put(record.name(), Quantity.ALIGN, shape.align());
    }

    private List<FieldLayout> membersOf(NamedRecord record) {
        return prediction.layouts().namedMembers(prediction.layouts().of(record));
    }
}

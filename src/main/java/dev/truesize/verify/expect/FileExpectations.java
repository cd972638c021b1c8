package dev.truesize.verify.expect;

import static java.util.Objects.requireNonNull;

import dev.truesize.evidence.Figures;
import dev.truesize.evidence.Heap;
import dev.truesize.evidence.Item;
import dev.truesize.evidence.Quantity;
import dev.truesize.input.SourceFile;
import dev.truesize.layout.Prediction;
import dev.truesize.layout.record.FieldLayout;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.identity.Digest;
import dev.truesize.model.print.Standalone;
import dev.truesize.target.Abi;
import dev.truesize.target.Arch;
import dev.truesize.target.Shape;
import dev.truesize.toolchain.process.Parallel;
import dev.truesize.witness.question.FileQuestions;
import dev.truesize.witness.question.RecordQuestion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One source file on one target: what the witnesses are asked about it, and what the model expects them to say. */
final class FileExpectations {
    /** Each bit-field takes a whole copy of its record in the object file. */
    private static final long MAX_IMAGE_BYTES = 16L << 20;

    private static final long MAX_IMAGE_BYTES_IN_FILE = 512L << 20;

    private final Prediction prediction;
    private final Map<String, List<Item>> types = new HashMap<>();
    private final Map<String, Long> requests = new LinkedHashMap<>();
    private final Map<String, Long> liveRequests = new LinkedHashMap<>();
    private final Map<String, Long> parsedSizes = new LinkedHashMap<>();
    private final Set<String> optional = new HashSet<>();
    private final Figures fromCompiler = new Figures();
    private final Figures fromJdk = new Figures();
    private final Map<Item, String> unasked = new LinkedHashMap<>();
    private final Standalone restatable = new Standalone("");
    private final IdentityHashMap<CType, Boolean> twelveByteBitInts = new IdentityHashMap<>();
    private final Expectation ofClasses;
    private final ClassExpectations ofCppClasses;
    private final FileQuestions questions;
    private long imageBytes;

    /** {@code keyFor} gives the key for a digest and for whatever else tells two files' answers apart. */
    FileExpectations(SourceFile file, Prediction prediction, BiFunction<String, Object, String> keyFor) {
        this.prediction = prediction;
        Supplier<String> digest = Parallel.start(() -> Digest.of(file.asParsed()));
        List<NamedRecord> records = prediction.declarations().records().stream()
                .filter(record -> canAsk(record, file))
                .toList();
        List<RecordQuestion> asked = records.stream()
                .map(record -> ask(record, requireNonNull(file.figures().of(record))))
                .toList();
        this.ofCppClasses = new ClassExpectations(prediction);
        this.ofClasses =
                ObjCEmittedExpectation.of(prediction, file.compilation().usesGnuRuntime());
        Abi abi = prediction.layouts().abi();
        this.questions = new FileQuestions(
                file.compilation(),
                abi,
                keyFor.apply(
                        digest.get(),
                        List.of(abi.flags().vectorRegisterSize(), parsedSizes, digestsOfClasses(prediction))),
                asked,
                records,
                ofCppClasses.asked(),
                parsedSizes,
                ofClasses.figures().isEmpty() ? null : ofClasses.key());
    }

    private static List<String> digestsOfClasses(Prediction prediction) {
        Digest digest = new Digest();
        return prediction.declarations().records().stream()
                .filter(NamedRecord::isClass)
                .map(record -> record.name() + digest.ofType(record.type()))
                .toList();
    }

    /** The figures that only a compiler's dump can give. */
    Stream<Item> fromDumps() {
        return ofCppClasses.figures();
    }

    FileQuestions questions() {
        return questions;
    }

    /** The figures that no witness is asked for, and why. */
    Map<Item, String> unasked() {
        return unasked;
    }

    /** What a compiler, the JDK, and a witness that only allocates are each expected to say. */
    Stream<Expectation> expectations() {
        return Stream.concat(
                Stream.of(
                        ofRecords(questions.digest(), fromCompiler, requests, optional),
                        ofClasses,
                        ofRecords(questions.layoutsKey(), fromJdk, Map.of(), Set.of()),
                        ofRecords(questions.blocksKey(), new Figures(), liveRequests, Set.of())),
                ofCppClasses.expectations(questions));
    }

    private Expectation ofRecords(String key, Figures figures, Map<String, Long> blocks, Set<String> mayBeAbsent) {
        return new Expectation(key, types, figures, blocks, mayBeAbsent, List.of(), _ -> {});
    }

    /** No code outside a function can name a type in it, so the compiler is asked about a copy, which has to be a true one. */
    private boolean canAsk(NamedRecord record, SourceFile file) {
        return record.isClass()
                ? ClassExpectations.isNameable(record)
                : record.role() != NamedRecord.Role.LOCAL
                        ? !record.typeExpression().isEmpty()
                        : (restatable.canRestate(record.type())
                                && prediction
                                        .shapeOf(record)
                                        .equals(file.figures().of(record)));
    }

    private RecordQuestion ask(NamedRecord record, Shape parsed) {
        String name = record.name();
        List<FieldLayout> members =
                prediction.layouts().namedMembers(prediction.layouts().of(record));
        Shape shape = prediction.shapeOf(record);
        types.put(name, List.of(Item.type(name, record.location())));
        requests.put(name, shape.size());
        parsedSizes.put(name, parsed.size());
        // The live witness allocates clang's size, which says nothing of GCC's.
        if (parsed.size() == shape.size() || prediction.layouts().abi().sharesRulesWithParser()) {
            liveRequests.put(name, shape.size());
        }
        // A kit has only what plain C can restate.
        if (!record.role().isInEveryRecording() || !restatable.canRestate(record.type())) {
            optional.add(name);
        }
        if (shape.size() > Heap.MAX_MEASURED_REQUEST) {
            leaveOut("the block", record, "it was not allocated, as it is larger than 64 MiB");
        }
        boolean isClass = record.isClass();
        boolean hasMemoryLayout = !isClass && !record.record().isBareClass();
        if (hasMemoryLayout) {
            fromJdk.put(name, Quantity.ACCEPTED, 1);
        }
        for (Figures figures : hasMemoryLayout ? List.of(fromCompiler, fromJdk) : List.of(fromCompiler)) {
            figures.put(name, Quantity.SIZE, shape.size());
            figures.put(name, Quantity.ALIGN, shape.align());
        }
        boolean withBitFields = !isClass
                && reserveImages(
                        record,
                        parsed.size(),
                        members.stream()
                                .filter(member -> member.field().isBitField())
                                .count());
        List<RecordQuestion.Member> asked = new ArrayList<>();
        for (FieldLayout member : members) {
            Field field = member.field();
            if (hasMemoryLayout && !field.sharesAddress()) {
                fromJdk.putMember(
                        name,
                        field.label(),
                        member.bitOffset(),
                        field.isBitField() ? OptionalLong.empty() : OptionalLong.of(member.bitSize()));
            }
            if (record.role() != NamedRecord.Role.VALUE && (withBitFields || !field.isBitField())) {
                asked.add(new RecordQuestion.Member(
                        field.label(),
                        field.isBitField()
                                ? RecordQuestion.Kind.BIT_FIELD
                                : field.hasSize() ? RecordQuestion.Kind.ORDINARY : RecordQuestion.Kind.OFFSET_ONLY));
                fromCompiler.putMember(
                        name,
                        field.label(),
                        member.bitOffset(),
                        field.hasSize() ? OptionalLong.of(member.bitSize()) : OptionalLong.empty());
            }
        }
        return new RecordQuestion(name, record.typeExpression(), asked);
    }

    private boolean reserveImages(NamedRecord record, long size, long bitFields) {
        Abi abi = prediction.layouts().abi();
        if (bitFields > 0
                && abi.target().arch() == Arch.I386
                && abi.compiler().version() < 22
                && holdsTwelveByteBitInt(record.type())) {
            leaveOut(
                    "the bit-fields", record, "on i386 this clang initialises a record with a 12-byte _BitInt wrongly");
            return false;
        }
        if (bitFields > 0 && size > Math.min(MAX_IMAGE_BYTES, MAX_IMAGE_BYTES_IN_FILE - imageBytes) / bitFields) {
            leaveOut("the bit-fields", record, "it is too large to put in an object file");
            return false;
        }
        imageBytes += size * bitFields;
        return true;
    }

    private boolean holdsTwelveByteBitInt(CType type) {
        Boolean holds = twelveByteBitInts.get(type);
        if (holds == null) {
            holds = switch (type.innermost()) {
                case CType.BitInt integer -> integer.width() > 64 && integer.width() <= 96;
                case CType.Atomic atomic -> holdsTwelveByteBitInt(atomic.value());
                case RecordType record ->
                    record.fields().stream().anyMatch(field -> holdsTwelveByteBitInt(field.type()));
                default -> false;
            };
            twelveByteBitInts.put(type, holds);
        }
        return holds;
    }

    private void leaveOut(String figures, NamedRecord record, String reason) {
        unasked.put(Item.partOf(figures, record.name(), record.location()), reason);
    }
}

package dev.truesize.show;

import dev.truesize.layout.LaidOutRecord;
import dev.truesize.layout.LaidOutType;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.Part;
import dev.truesize.layout.Prediction;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.InputException;
import dev.truesize.model.RecordType;
import dev.truesize.model.Sizes;
import dev.truesize.report.Json;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import dev.truesize.report.Words;
import dev.truesize.target.Target;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** What lies at one offset of each type: the innermost members that hold the byte, or padding. */
public record OffsetReport(long offset, List<Answer> answers) {
    /** One member, or one stretch of padding. In a union there can be several. */
    public record Answer(Target target, String type, String path, String memberType, long bitOffset, long bitSize) {}

    public static OffsetReport of(List<Prediction> predictions, long offset) {
        List<Answer> answers = new ArrayList<>();
        for (Prediction prediction : predictions) {
            for (LaidOutType type : prediction.types()) {
                if (type instanceof LaidOutRecord || !type.isAllocated()) {
                    type.requireExact();
                    if (offset >= 0 && offset < type.size()) {
                        new Search(type.layouts(), type.name(), Sizes.bits(offset), answers)
                                .among(type.walk(Part.Reach.ARRAY_ELEMENTS), "", 0, Sizes.bits(type.size()));
                    }
                }
            }
        }
        if (answers.isEmpty()) {
            throw new InputException("no struct, union or C++ class here has a byte at offset " + offset);
        }
        return new OffsetReport(offset, answers);
    }

    private record Search(Layouts layouts, String type, long bit, List<Answer> answers) {
        /** The parts' own offsets count from {@code shift}, and what holds them ends at {@code end}. */
        void among(List<Part> parts, String prefix, long shift, long end) {
            List<Part> hit = parts.stream()
                    .filter(part -> part.bitSize() > 0
                            && shift + part.bitOffset() < bit + Byte.SIZE
                            && bit < shift + part.bitOffset() + part.bitSize())
                    .toList();
            for (Part part : hit) {
                long start = shift + part.bitOffset();
                switch (part) {
                    case Part.Hidden hidden ->
                        add(prefix + "(" + hidden.placed().kind().label() + ")", "", start, part.bitSize());
                    case Part.Base _ ->
                        among(part.parts(Part.Reach.EVERY_RECORD), prefix, shift, start + part.bitSize());
                    case Part.Member member
                    when member.field().isBitField() ->
                        add(prefix + member.path(), member.field().typeName(), start, part.bitSize());
                    case Part.Member member
                    when member.field().isAnonymousMember() ->
                        among(part.parts(Part.Reach.EVERY_RECORD), prefix, shift, start + part.bitSize());
                    case Part.Member member ->
                        inside(member.field().type(), member.field().typeName(), prefix + member.path(), start);
                }
            }
            if (hit.isEmpty()) {
                long from = parts.stream()
                        .mapToLong(part -> shift + part.bitOffset() + part.bitSize())
                        .filter(at -> at <= bit)
                        .max()
                        .orElse(bit);
                long to = parts.stream()
                        .mapToLong(part -> shift + part.bitOffset())
                        .filter(at -> at > bit)
                        .min()
                        .orElse(end);
                add(prefix + "(padding)", "", from, to - from);
            }
        }

        private void inside(CType member, String spelling, String path, long start) {
            long size = Sizes.bits(layouts.shapeOf(member).size());
            switch (member.unaliased()) {
                case RecordType record -> among(Part.of(layouts.of(record), layouts), path + ".", start, start + size);
                case CType.ArrayOf array -> {
                    long stride = size / array.length();
                    long index = (bit - start) / stride;
                    inside(
                            array.element(),
                            spelling.contains("[")
                                    ? spelling.replaceFirst("\\[\\d*]", "")
                                    : CSyntax.spell(array.element()),
                            path + "[" + index + "]",
                            start + index * stride);
                }
                default -> add(path, spelling, start, size);
            }
        }

        private void add(String path, String memberType, long bitOffset, long bitSize) {
            answers.add(new Answer(layouts.target(), type, path, memberType, bitOffset, bitSize));
        }
    }

    public void print(PrintWriter out, Style style) {
        boolean targets = answers.stream().map(Answer::target).distinct().count() > 1;
        Table table = new Table("<<>><<");
        table.row(style::dim, "in", targets ? "target" : "", "offset", "size", "type", "member");
        answers.forEach(answer -> table.row(
                answer.type(),
                targets ? answer.target().name() : "",
                Words.offset(answer.bitOffset(), false),
                Words.size(answer.bitSize(), false),
                answer.memberType(),
                answer.path()));
        table.print(out, "");
    }

    public void printJson(PrintWriter out) {
        Json.document(
                out,
                json -> json.put("offset", offset)
                        .objects(
                                "members",
                                answers,
                                answer -> json.put("target", answer.target().name())
                                        .put("in", answer.type())
                                        .put("path", answer.path())
                                        .put("type", answer.memberType())
                                        .put("bitOffset", answer.bitOffset())
                                        .put("bitSize", answer.bitSize())));
    }
}

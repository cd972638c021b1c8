package dev.truesize.layout.swift;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Why the figures of a type are not certain. {@code subject} is the type that is the cause, as Swift spells it. */
public record Doubt(Kind kind, String subject) {
    private static final String UNSTRIPPED = "name its dSYM too, or a build that is not stripped";

    /** The causes. Under the first three there are figures, which rest on an assumption. */
    public enum Kind {
        RESILIENT,
        PROTOCOL,
        SPARE_BITS,
        SUPERCLASS,
        UNNAMED_SUPERCLASS,
        UNDESCRIBED,
        IMPORTED,
        UNNAMED,
        GENERIC
    }

    /** Whether some property has no size at all. */
    public boolean leavesNoSize() {
        return kind == Kind.UNDESCRIBED || kind == Kind.IMPORTED || kind == Kind.UNNAMED || kind == Kind.GENERIC;
    }

    /** Whether it is a guess where a class's own properties start. */
    boolean isOfAncestor() {
        return kind == Kind.SUPERCLASS || kind == Kind.UNNAMED_SUPERCLASS;
    }

    /** What the figures rest on, and the cure if there is one: a sentence for each kind, of which the first starts in lower case. */
    public static List<String> describeAll(List<Doubt> doubts) {
        Map<Kind, List<String>> subjects =
                doubts.stream().collect(groupingBy(Doubt::kind, LinkedHashMap::new, mapping(Doubt::subject, toList())));
        List<String> sentences = new ArrayList<>();
        subjects.forEach((kind, names) -> {
            String sentence = describe(kind, String.join(" and ", names), names.size() > 1);
            sentences.add(
                    sentences.isEmpty() ? sentence : Character.toUpperCase(sentence.charAt(0)) + sentence.substring(1));
        });
        return sentences;
    }

    private static String describe(Kind kind, String subject, boolean several) {
        String which = several ? ", which are" : ", which is";
        return switch (kind) {
            case RESILIENT ->
                "it holds " + subject + (several ? ", system types" : ", a system type")
                        + " whose size may change; the size of Swift 5.0 is assumed";
            case PROTOCOL ->
                "the input does not say whether only classes conform to " + subject + ", and any type is assumed to";
            case SPARE_BITS ->
                "the spare bits of " + subject + " are unknown, and an enum's tag is assumed to use none";
            case SUPERCLASS ->
                "its ancestor " + subject
                        + " is not in the input; give --superclass-size, or name its framework too if that is the app's own";
            case UNDESCRIBED ->
                "it holds " + subject + which
                        + " not in the input; a system type's size may change, and for any other, name its framework too";
            case UNNAMED_SUPERCLASS -> "the file does not name an ancestor; " + UNSTRIPPED;
            case IMPORTED -> "the file does not give the size of " + subject + which + " imported from C";
            case UNNAMED -> "the file does not name the type of a property " + subject + "; " + UNSTRIPPED;
            case GENERIC -> "its layout depends on the generic " + (several ? "arguments " : "argument ") + subject;
        };
    }
}

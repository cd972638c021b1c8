package dev.truesize.check.finding;

import dev.truesize.evidence.Item;
import dev.truesize.model.InputException;
import dev.truesize.report.Words;
import java.util.Arrays;
import java.util.Locale;

/** What a comparison is about. */
public enum Subject {
    LAYOUT(Item.Kind.LAYOUT, "layout"),
    CONSTANT(Item.Kind.CONSTANT, "constant"),
    FUNCTION(Item.Kind.FUNCTION, "call");

    private final Item.Kind kind;
    private final String noun;

    Subject(Item.Kind kind, String noun) {
        this.kind = kind;
        this.noun = noun;
    }

    /** Reads a word of {@code --only}. */
    public static Subject named(String plural) {
        String word = plural.strip().toLowerCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(subject -> word.equals(subject.label() + "s") || word.equals(subject.plural()))
                .findFirst()
                .orElseThrow(() -> InputException.unknown(
                        "subject",
                        plural,
                        Arrays.stream(values())
                                .map(subject -> subject.label() + "s")
                                .toList()));
    }

    public String label() {
        return kind.label();
    }

    public String plural() {
        return noun + "s";
    }

    public String count(long number) {
        return Words.count(number, noun);
    }

    public Item item(String source) {
        return Item.of(kind, source);
    }

    public Item.Kind kind() {
        return kind;
    }
}

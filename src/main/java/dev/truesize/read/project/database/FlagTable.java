package dev.truesize.read.project.database;

import dev.truesize.toolchain.Resources;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The flags that one kind of compiler is known to take. {@code flags/common.txt} explains the notation. */
final class FlagTable {
    private static final Pattern NOTATION = Pattern.compile("([^{<]+)(?:([{<])(.*)[}>])?");

    static final FlagTable COMMON = new FlagTable("common");
    static final FlagTable GCC = new FlagTable("gcc");
    static final FlagTable MICROSOFT = new FlagTable("microsoft");

    private final Map<String, Rule> withoutValue = new TreeMap<>();
    private final Map<String, Rule> withValue = new TreeMap<>();

    /** Where an option's value stands. */
    enum Value {
        NONE,
        JOINED,
        JOINED_OR_NEXT
    }

    /**
     * One flag of a table.
     *
     * @param example a value, for tests
     * @param synonym the flags of the common table that it stands for, with {@code %} for its value
     */
    record Rule(String section, String option, Value value, String example, List<String> synonym) {}

    private FlagTable(String name) {
        String section = "";
        for (String line : Resources.text("flags/" + name + ".txt").lines().toList()) {
            List<String> words = List.of(line.split(" +", -1));
            if (line.startsWith("[")) {
                section = line.substring(1, line.length() - 1);
            } else if (line.startsWith("-") && section.equals("synonyms")) {
                add(section, words.getFirst(), words.subList(2, words.size()));
            } else if (line.startsWith("-")) {
                for (String word : words) {
                    add(section, word.replace("[no-]", ""), List.of());
                    add(section, word.replace("[no-]", "no-"), List.of());
                }
            }
        }
    }

    List<Rule> rules() {
        return Stream.concat(withoutValue.values().stream(), withValue.values().stream())
                .toList();
    }

    /** Takes the first flag off {@code words}, with its value. A synonym may stand for several flags. */
    List<Flag> take(Deque<String> words) {
        String word = words.remove();
        Optional<Rule> found = ruleFor(this == MICROSOFT ? "-" + word.substring(1) : word)
                .or(() -> this == GCC ? COMMON.ruleFor(word) : Optional.empty());
        if (found.isEmpty()) {
            return List.of(new Flag.Unfollowed(word));
        }
        Rule rule = found.get();
        String value = word.substring(rule.option().length());
        String spelling = word;
        if (rule.value() == Value.JOINED_OR_NEXT) {
            if (value.isEmpty() && !words.isEmpty()) {
                value = words.remove();
                spelling += " " + value;
            } else if (word.startsWith("--") && value.startsWith("=")) {
                value = value.substring(1);
            }
            if (value.isEmpty()) {
                return List.of(new Flag.Unfollowed(word));
            }
        }
        return switch (rule.section()) {
            case "harmless" -> List.of(new Flag.Harmless());
            case "unfollowed" -> List.of(new Flag.Unfollowed(spelling));
            case "synonyms" -> meaningOf(rule.synonym(), value);
            default ->
                List.of(new Flag.Followed(
                        Flag.Effect.valueOf(rule.section().toUpperCase(Locale.ROOT)), rule.option(), value));
        };
    }

    private static List<Flag> meaningOf(List<String> synonym, String value) {
        Deque<String> words = new ArrayDeque<>();
        synonym.forEach(word -> words.add(word.replace("%", value)));
        List<Flag> flags = new ArrayList<>();
        while (!words.isEmpty()) {
            flags.addAll(COMMON.take(words));
        }
        return flags;
    }

    private Optional<Rule> ruleFor(String word) {
        Rule rule = withoutValue.get(word);
        for (int length = word.length(); rule == null && length > 1; length--) {
            rule = withValue.get(word.substring(0, length));
        }
        return Optional.ofNullable(rule);
    }

    private void add(String section, String notation, List<String> synonym) {
        Matcher parts = NOTATION.matcher(notation);
        if (!parts.matches()) {
            throw new IllegalStateException("a table of flags holds " + notation);
        }
        String option = parts.group(1);
        if (parts.group(2) == null) {
            withoutValue.put(option, new Rule(section, option, Value.NONE, "", synonym));
        } else {
            Value value = parts.group(2).equals("{") ? Value.JOINED : Value.JOINED_OR_NEXT;
            withValue.put(option, new Rule(section, option, value, parts.group(3), synonym));
        }
    }
}

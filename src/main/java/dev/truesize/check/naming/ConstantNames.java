package dev.truesize.check.naming;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.SourceName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Pairs the constants of a class with C's by name. A class may drop one prefix of C's or add one, and change the letter
 * case, as {@code Box.SEEDBYTES} does for {@code crypto_box_SEEDBYTES}. Values have no say, or a wrong one would hide.
 */
public final class ConstantNames {
    /** How many names have to fit a prefix that does not end in the class's own name. */
    private static final int MIN_FOR_ANY_PREFIX = 3;

    private static final int MIN_FOR_OWN_PREFIX = 2;
    private static final Renaming SAME_WORDS = new Renaming("", "");

    private final Set<String> exact;
    private final Map<String, List<Ending>> cEndings = new HashMap<>();

    /** The prefixes that the two sides have before the words that they share. At least one is empty. */
    private record Renaming(String javaPrefix, String cPrefix) {}

    public ConstantNames(Collection<String> cNames) {
        this.exact = Set.copyOf(cNames);
        exact.stream()
                .flatMap(name -> Ending.allOf(name).stream())
                .forEach(ending -> cEndings.computeIfAbsent(ending.rest(), _ -> new ArrayList<>())
                        .add(ending));
    }

    /** Tells the names in C that one of these classes' constants could be paired with, so that no others need be evaluated. */
    public static Predicate<String> candidatesFor(List<JavaClass> classes) {
        Set<String> whole = new HashSet<>();
        Set<String> endings = new HashSet<>();
        classes.stream()
                .flatMap(owner -> constantsOf(owner).stream())
                .flatMap(field -> Ending.allOf(field.name()).stream())
                .forEach(ending -> (ending.prefix().isEmpty() ? whole : endings).add(ending.rest()));
        // A lone underscore has no word, and Java reserves it.
        return name -> name.equals("_")
                || Ending.allOf(name).stream()
                        .anyMatch(ending -> whole.contains(ending.rest())
                                || (ending.prefix().isEmpty() && endings.contains(ending.rest())));
    }

    private static List<JavaClass.Member> constantsOf(JavaClass owner) {
        return owner.members().stream()
                .filter(member -> member.use().isConstant())
                .toList();
    }

    /** C's name for each constant of a class that C has, by the constant's name. */
    public Map<String, String> of(JavaClass owner) {
        Map<Renaming, Map<String, String>> pairings = new HashMap<>();
        List<String> names =
                constantsOf(owner).stream().map(JavaClass.Member::name).toList();
        names.forEach(name -> renamingsOf(name)
                .forEach((renaming, inC) ->
                        pairings.computeIfAbsent(renaming, _ -> new HashMap<>()).put(name, inC)));
        Map<String, String> paired = new HashMap<>();
        // One word in another case, such as min for MIN, is too often a coincidence unless its class does the same
        // throughout.
        pairings.getOrDefault(SAME_WORDS, Map.of()).forEach((name, inC) -> {
            if (Ending.allOf(name).size() > 1) {
                paired.put(name, inC);
            }
        });
        // A name that Java reserves is commonly written with an underscore after it, as in class_.
        names.stream()
                .filter(name -> name.endsWith("_") && exact.contains(name.substring(0, name.length() - 1)))
                .forEach(name -> paired.put(name, name.substring(0, name.length() - 1)));
        names.stream().filter(exact::contains).forEach(name -> paired.put(name, name));
        renamingOf(owner, pairings).ifPresent(renaming -> paired.putAll(pairings.getOrDefault(renaming, Map.of())));
        // A class that has both __O_SYNC and O_SYNC means two things by them.
        Set<String> own = Set.copyOf(names);
        paired.entrySet().removeIf(pair -> !pair.getKey().equals(pair.getValue()) && own.contains(pair.getValue()));
        return paired;
    }

    /** Each renaming that leads from a Java name to just one C name. */
    private Map<Renaming, String> renamingsOf(String name) {
        Map<Renaming, List<String>> found = new HashMap<>();
        for (Ending java : Ending.allOf(name)) {
            cEndings.getOrDefault(java.rest(), List.of()).stream()
                    .filter(c -> java.prefix().isEmpty() || c.prefix().isEmpty())
                    .forEach(c -> found.computeIfAbsent(new Renaming(java.prefix(), c.prefix()), _ -> new ArrayList<>())
                            .add(c.name()));
        }
        if (exact.contains(name)) {
            found.put(SAME_WORDS, List.of(name));
        }
        return found.entrySet().stream()
                .filter(entry -> entry.getValue().size() == 1)
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().getFirst()));
    }

    /** The one renaming that fits the most names, if those are half of the class's numbers. The class's own name breaks a tie. */
    private static Optional<Renaming> renamingOf(JavaClass owner, Map<Renaming, Map<String, String>> pairings) {
        int most = pairings.values().stream().mapToInt(Map::size).max().orElse(0);
        List<Renaming> best = pairings.entrySet().stream()
                .filter(entry -> entry.getValue().size() == most)
                .map(Map.Entry::getKey)
                .toList();
        if (2 * most < owner.members(JavaClass.Use.NUMBER).size()) {
            return Optional.empty();
        }
        String className = Ending.fold(SourceName.simpleName(owner.name()));
        List<Renaming> own = best.stream()
                .filter(renaming -> renaming.cPrefix().endsWith(className))
                .toList();
        if (own.size() == 1 && most >= MIN_FOR_OWN_PREFIX) {
            return Optional.of(own.getFirst());
        }
        return best.size() == 1 && most >= MIN_FOR_ANY_PREFIX ? Optional.of(best.getFirst()) : Optional.empty();
    }
}

package dev.truesize.compare;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys of a baseline's types. Two types with one name are keyed by path, as in {@code struct context in b/main.c}. */
public final class BaselineKeys {
    private static final Pattern PATH = Pattern.compile("(?s)(?<!^struct|^union|^enum|^typedef) in .*");

    private BaselineKeys() {}

    /** A type, with the name and the file that its key is made from. */
    record Described(String name, String file, Baseline.Type type) {}

    public static String nameIn(String key) {
        return !key.contains(" in ") ? key : PATH.matcher(key).replaceFirst("");
    }

    static Map<String, Baseline.Type> keyed(List<Described> types) {
        Map<String, Baseline.Type> keyed = new TreeMap<>();
        types.stream()
                .collect(Collectors.groupingBy(Described::name))
                .values()
                .forEach(ofOneName -> keyed.putAll(keyNamesakes(ofOneName)));
        return keyed;
    }

    /** The types of one name, by key. The forms that one file gives a type under different macros are numbered. */
    private static Map<String, Baseline.Type> keyNamesakes(List<Described> ofOneName) {
        if (ofOneName.size() == 1) {
            return Map.of(ofOneName.getFirst().name(), ofOneName.getFirst().type());
        }
        Map<String, List<Baseline.Type>> forms = new HashMap<>();
        ofOneName.forEach(
                one -> forms.computeIfAbsent(one.name() + " in " + pathEnd(one, ofOneName), _ -> new ArrayList<>())
                        .add(one.type()));
        Map<String, Baseline.Type> keyed = new HashMap<>();
        forms.forEach((key, types) -> {
            types.sort(Comparator.comparingLong(Baseline.Type::size)
                    .thenComparing(type -> type.layout().toString()));
            for (int i = 0; i < types.size(); i++) {
                keyed.put(i == 0 ? key : key + " (" + (i + 1) + ")", types.get(i));
            }
        });
        return keyed;
    }

    /** The shortest end of the path that tells the type from the others, and so holds in any checkout. */
    private static String pathEnd(Described type, List<Described> ofItsName) {
        String file = type.file();
        List<String> others = ofItsName.stream()
                .map(Described::file)
                .filter(other -> !other.equals(file))
                .toList();
        int slash = file.lastIndexOf('/');
        while (slash >= 0 && endsAny(others, file.substring(slash))) {
            slash = file.lastIndexOf('/', slash - 1);
        }
        return file.substring(slash + 1);
    }

    /** Today's types, each under the key that the baseline has for it. */
    public static Map<String, Baseline.Type> underStoredKeys(
            Map<String, Baseline.Type> present, Map<String, Baseline.Type> stored) {
        Map<String, Baseline.Type> result = new TreeMap<>(present);
        Map<String, List<String>> arrivals = keysOnlyIn(present, stored);
        keysOnlyIn(stored, present)
                .forEach((name, lost) ->
                        matchMovedFiles(lost, new ArrayList<>(arrivals.getOrDefault(name, List.of())), stored, result));
        matchByTypedef(stored, result);
        return result;
    }

    /** If a file moved, match its type to the baseline entry that is left over, unchanged types first. */
    private static void matchMovedFiles(
            List<String> lost,
            List<String> candidates,
            Map<String, Baseline.Type> stored,
            Map<String, Baseline.Type> result) {
        for (boolean onlyUnchanged : List.of(true, false)) {
            for (String key : lost) {
                Baseline.Type was = requireNonNull(stored.get(key));
                candidates.stream()
                        .filter(candidate -> !result.containsKey(key)
                                && (!onlyUnchanged
                                        || requireNonNull(result.get(candidate))
                                                .layout()
                                                .members()
                                                .equals(was.layout().members())))
                        .findFirst()
                        .ifPresent(candidate -> {
                            candidates.remove(candidate);
                            result.put(key, result.remove(candidate));
                        });
            }
        }
    }

    /** A record that gains, loses or changes its tag has another name, but still has its typedef. */
    private static void matchByTypedef(Map<String, Baseline.Type> stored, Map<String, Baseline.Type> result) {
        Map<String, String> keyOfName = new HashMap<>();
        result.forEach((key, type) -> namesOf(key, type).forEach(name -> keyOfName.putIfAbsent(name, key)));
        Set<String> renamed = new HashSet<>();
        stored.forEach((key, was) -> {
            if (!result.containsKey(key)) {
                namesOf(key, was)
                        .map(keyOfName::get)
                        .filter(found -> found != null && !nameIn(found).equals(nameIn(key)))
                        .findFirst()
                        .ifPresent(found -> {
                            result.put(key, result.get(found));
                            renamed.add(found);
                        });
            }
        });
        renamed.stream().filter(key -> !stored.containsKey(key)).forEach(result::remove);
    }

    private static Stream<String> namesOf(String key, Baseline.Type type) {
        return Stream.concat(Stream.of(nameIn(key)), type.typedefs().stream());
    }

    private static boolean endsAny(List<String> files, String end) {
        return files.stream().anyMatch(file -> ("/" + file).endsWith(end));
    }

    private static Map<String, List<String>> keysOnlyIn(Map<String, ?> these, Map<String, ?> others) {
        return these.keySet().stream()
                .filter(key -> !others.containsKey(key))
                .collect(Collectors.groupingBy(BaselineKeys::nameIn));
    }
}

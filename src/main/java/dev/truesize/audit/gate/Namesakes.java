package dev.truesize.audit.gate;

import dev.truesize.audit.advice.AuditedType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Types of one name from several files, which a baseline keeps under keys such as {@code struct context in b/main.c}. */
final class Namesakes {
    private static final Pattern FILE = Pattern.compile("(?s)(?<!^struct|^union) in .*");

    private Namesakes() {}

    /** It has the shortest end of the path that tells the type from the others, and so holds in any checkout. */
    static String key(AuditedType subject, List<AuditedType> ofItsName) {
        if (ofItsName.size() == 1) {
            return subject.name();
        }
        String file = subject.location().file();
        List<String> others = ofItsName.stream()
                .map(other -> other.location().file())
                .filter(other -> !other.equals(file))
                .toList();
        int slash = file.lastIndexOf('/');
        while (slash >= 0 && endsAny(others, file.substring(slash))) {
            slash = file.lastIndexOf('/', slash - 1);
        }
        return subject.name() + " in " + file.substring(slash + 1);
    }

    /** Keys change as namesakes come and go. This gives a present type the stored key that has lost its own. */
    static Map<String, Baseline.Type> underStoredKeys(
            Map<String, Baseline.Type> present, Map<String, Baseline.Type> stored) {
        Map<String, Baseline.Type> result = new TreeMap<>(present);
        Map<String, List<String>> arrivals = keysOnlyIn(present, stored);
        keysOnlyIn(stored, present).forEach((name, lost) -> {
            List<String> candidates = new ArrayList<>(arrivals.getOrDefault(name, List.of()));
            for (boolean onlyUnchanged : List.of(true, false)) {
                for (String key : lost) {
                    candidates.stream()
                            .filter(candidate -> !result.containsKey(key)
                                    && (!onlyUnchanged || Objects.equals(present.get(candidate), stored.get(key))))
                            .findFirst()
                            .ifPresent(candidate -> {
                                candidates.remove(candidate);
                                result.put(key, result.remove(candidate));
                            });
                }
            }
        });
        return result;
    }

    private static boolean endsAny(List<String> files, String end) {
        return files.stream().anyMatch(file -> ("/" + file).endsWith(end));
    }

    private static Map<String, List<String>> keysOnlyIn(Map<String, ?> these, Map<String, ?> others) {
        return these.keySet().stream()
                .filter(key -> !others.containsKey(key))
                .collect(Collectors.groupingBy(key -> FILE.matcher(key).replaceFirst("")));
    }
}

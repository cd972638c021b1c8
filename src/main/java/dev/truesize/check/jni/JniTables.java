package dev.truesize.check.jni;

import dev.truesize.model.declared.JniFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Tells which class each {@code JNINativeMethod} table is for: the one with the most methods of the table's names. Among
 * equals it is the one whose name the table's file has as a string. A table that leaves a doubt is for none.
 */
final class JniTables {
    private final Map<String, List<Entry>> entriesOfClass = new HashMap<>();

    record Entry(String method, String descriptor, JniFunction function) {}

    JniTables(List<JniFunction> functions, List<NativeMethod> methods) {
        Map<JniFunction.Table, List<Entry>> tables = new LinkedHashMap<>();
        for (JniFunction function : functions) {
            if (function.linkage()
                    instanceof JniFunction.InTable(JniFunction.Table table, String method, String descriptor)) {
                tables.computeIfAbsent(table, _ -> new ArrayList<>()).add(new Entry(method, descriptor, function));
            }
        }
        Map<String, List<NativeMethod>> byName = methods.stream().collect(Collectors.groupingBy(NativeMethod::name));
        tables.forEach((table, entries) -> classesOf(table, entries, byName)
                .forEach(owner -> entriesOfClass
                        .computeIfAbsent(owner, _ -> new ArrayList<>())
                        .addAll(entries)));
    }

    List<Entry> entriesFor(String className) {
        return entriesOfClass.getOrDefault(className, List.of());
    }

    private static List<String> classesOf(
            JniFunction.Table table, List<Entry> entries, Map<String, List<NativeMethod>> byName) {
        Map<String, Long> votes = entries.stream()
                .flatMap(entry -> byName.getOrDefault(entry.method(), List.of()).stream()
                        .map(NativeMethod::owner)
                        .distinct())
                .collect(Collectors.groupingBy(owner -> owner, Collectors.counting()));
        long most = votes.isEmpty() ? 0 : Collections.max(votes.values());
        List<String> best = votes.keySet().stream()
                .filter(owner -> votes.getOrDefault(owner, 0L) == most)
                .toList();
        List<String> named = best.stream()
                .filter(owner -> table.strings().contains(owner.replace('.', '/')))
                .toList();
        if (named.size() == 1) {
            return named;
        }
        return best.size() == 1 && 2 * most >= entries.size() ? best : List.of();
    }
}

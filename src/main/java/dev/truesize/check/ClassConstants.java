package dev.truesize.check;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.binding.SourceName;
import dev.truesize.check.finding.Subject;
import dev.truesize.check.request.CheckRequest;
import dev.truesize.check.request.OffsetClasses;
import dev.truesize.check.struct.OffsetTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The constants of a scope on one target, sorted into the offsets of structs and the values that stand for themselves. */
record ClassConstants(List<OffsetTable> tables, List<LoadedBindings.Constant> values) {
    static ClassConstants of(Sides sides, CheckRequest request) {
        Map<String, LoadedBindings.Constant> loaded = new HashMap<>();
        sides.java().constants().forEach(constant -> loaded.put(constant.source(), constant));
        List<OffsetTable> tables = new ArrayList<>();
        List<LoadedBindings.Constant> values = new ArrayList<>();
        for (JavaClass owner : sides.classes()) {
            List<LoadedBindings.Constant> numbers = read(owner, JavaClass.Use.NUMBER, loaded);
            Optional<OffsetClasses> mapping = request.rules().offsetsOf(owner);
            Optional<OffsetTable> table = mapping.flatMap(one -> OffsetTable.of(owner.name(), one, numbers));
            table.ifPresent(tables::add);
            numbers.stream()
                    .filter(number -> request.compares(Subject.CONSTANT)
                            && (table.isEmpty() || !mapping.orElseThrow().covers(SourceName.member(number.source()))))
                    .forEach(values::add);
            // Most strings and booleans are messages and switches, which bind nothing.
            for (JavaClass.Use use : List.of(JavaClass.Use.TEXT, JavaClass.Use.FLAG)) {
                read(owner, use, loaded).stream()
                        .filter(one -> sides.cNames().containsKey(one.source()))
                        .forEach(values::add);
            }
        }
        values.replaceAll(one -> one.withCName(sides.cNames().getOrDefault(one.source(), one.cName())));
        return new ClassConstants(tables, values);
    }

    private static List<LoadedBindings.Constant> read(
            JavaClass owner, JavaClass.Use use, Map<String, LoadedBindings.Constant> loaded) {
        return owner.members(use).stream()
                .map(field -> loaded.getOrDefault(
                        owner.sourceOf(field), LoadedBindings.Constant.of(owner, field, null, "it was not loaded")))
                .toList();
    }
}

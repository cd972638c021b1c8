package dev.truesize.read;

import dev.truesize.layout.Layouts;
import dev.truesize.layout.record.RecordLayout;
import dev.truesize.model.Location;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.Sizes;
import dev.truesize.model.declared.Declarations;
import dev.truesize.report.Words;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * One type that files lay out in different ways. Linked into one program, they break C++'s one-definition rule, or pass
 * each other a C struct that they read differently.
 */
record LayoutConflict(List<Form> forms) {
    private static final int MAX_MEMBERS = 4;
    private static final int MAX_FILES = 4;

    /** The order in which the files were named must not show. */
    private static final Comparator<Form> ORDER = Comparator.<Form, Location>comparing(
                    form -> form.record().location())
            .thenComparingLong(Form::size)
            .thenComparing(form -> form.members().toString());

    /**
     * How compilers spell an anonymous namespace, a function's scope and a lambda inside a type's name. No source can write
     * these, and such a name stands for another type in each file or at each use.
     */
    private static final List<String> PRIVATE_SCOPES = List.of(")::", "<lambda(", "(lambda at ");

    /** A member's place, in bits. */
    record Span(long offset, long size) {}

    /** One layout, with the compiler's figures. Its members are by name, and bases are among them. */
    record Form(NamedRecord record, long size, Map<String, Span> members) {
        static Form of(NamedRecord record, Layouts layouts) {
            RecordLayout layout = layouts.of(record);
            Map<String, Span> members = new LinkedHashMap<>();
            layout.ofClass()
                    .bases()
                    .forEach(base -> members.put("base " + base.type().tag(), new Span(Sizes.bits(base.offset()), 0)));
            layouts.namedMembers(layout)
                    .forEach(member ->
                            members.put(member.field().label(), new Span(member.bitOffset(), member.bitSize())));
            return new Form(record, layout.size(), members);
        }

        /** A member that is only renamed, as feature macros do in system headers, changes no layout. */
        boolean differsFrom(Form other) {
            return size != other.size
                    || usedBits() != other.usedBits()
                    || members.entrySet().stream()
                            .anyMatch(member -> !member.getValue()
                                    .equals(other.members.getOrDefault(member.getKey(), member.getValue())));
        }

        private long usedBits() {
            return members.values().stream().mapToLong(Span::size).sum();
        }
    }

    static List<LayoutConflict> allIn(Reading reading) {
        List<NamedRecord> namesakes = byName(reading.declarations().records()).stream()
                .filter(records -> records.size() > 1)
                .flatMap(List::stream)
                .toList();
        Layouts layouts = new Layouts(reading.abi());
        Declarations checked = reading.withDeclarations(new Declarations(namesakes, List.of(), List.of()))
                .checkedBy(layouts);
        return byName(checked.records()).stream()
                .map(records -> records.stream()
                        .map(record -> Form.of(record, layouts))
                        .sorted(ORDER)
                        .toList())
                .map(forms -> forms.stream()
                        .filter(one -> forms.stream()
                                .anyMatch(other -> one.differsFrom(other) && areOneType(one.record, other.record)))
                        .toList())
                .filter(forms -> !forms.isEmpty())
                .map(LayoutConflict::new)
                .toList();
    }

    /** The types that other files can see, by name. To C++, {@code class X} and {@code struct X} are one. */
    private static Collection<List<NamedRecord>> byName(List<NamedRecord> records) {
        return records.stream()
                .filter(record -> record.listed()
                        && !isInsideFunction(record)
                        && !record.caveats().otherLanguage()
                        && PRIVATE_SCOPES.stream().noneMatch(record.name()::contains))
                .collect(Collectors.groupingBy(
                        record -> Objects.toString(record.record().tag(), record.name()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
    }

    /** Apart from some instantiations, a class that no source can name is one that a function defines. */
    private static boolean isInsideFunction(NamedRecord record) {
        return switch (record.role()) {
            case LOCAL -> true;
            case CLASS, DEBUG_INFO ->
                record.typeExpression().isEmpty() && !record.name().contains("<");
            default -> false;
        };
    }

    /**
     * C lets each file define a tag in its own way, so two structs are one type only if one file defines both. A C++ class
     * is one type wherever it is defined.
     */
    private static boolean areOneType(NamedRecord one, NamedRecord other) {
        boolean compiled = one.role() == NamedRecord.Role.DEBUG_INFO;
        if (compiled != (other.role() == NamedRecord.Role.DEBUG_INFO)) {
            return false;
        }
        if (!realFile(one).equals(realFile(other))) {
            return one.record().cpp() != null && other.record().cpp() != null;
        }
        // If the same files see both forms, they are built twice, for two programs.
        return compiled || !one.caveats().seenBy().equals(other.caveats().seenBy());
    }

    private static Path realFile(NamedRecord record) {
        return UserFiles.realPath(Path.of(record.location().file()));
    }

    NamedRecord first() {
        return forms.getFirst().record();
    }

    String describe() {
        return forms.stream()
                .map(this::describe)
                .collect(Collectors.joining(
                        "; ", "it has " + forms.size() + " layouts, which must not meet in one program: ", ""));
    }

    /** Such as "24 bytes (low at 0, high at 8) in slow.cpp", with the members that the forms disagree on. */
    private String describe(Form form) {
        List<String> disputed = form.members.entrySet().stream()
                .filter(member ->
                        forms.stream().anyMatch(other -> !member.getValue().equals(other.members.get(member.getKey()))))
                .map(member -> member.getKey() + " at "
                        + Words.offset(member.getValue().offset(), false))
                .toList();
        List<String> files = form.record.caveats().seenBy();
        return Words.count(form.size, "byte")
                + (disputed.isEmpty() ? "" : " (" + Words.some(disputed, MAX_MEMBERS) + ")")
                + (files.isEmpty()
                        ? " as defined at " + form.record.location()
                        : " in " + Words.some(files, MAX_FILES));
    }
}

package dev.truesize.read.binary.dwarf;

import dev.truesize.read.binary.dwarf.unit.Attribute;
import dev.truesize.read.binary.dwarf.unit.Entry;
import dev.truesize.read.binary.dwarf.unit.LineTable;
import dev.truesize.read.binary.dwarf.unit.SourceLanguage;
import dev.truesize.read.binary.dwarf.unit.Tag;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A function, inlined or not, that is in the middle of a call, and the names that are in scope there. */
public final class Frame {
    private final DebugCode code;
    private final Entry function;
    private final LineTable.Place place;
    private final List<Variable> variables = new ArrayList<>();
    private final Map<String, DebugType> templateArguments = new HashMap<>();

    /** A local variable or a parameter, and the line that declares it. */
    public record Variable(String name, DebugType type, int line, boolean isParameter) {}

    /** {@code scopes} are the function's entry, and those of the blocks around the call, from the outermost. */
    Frame(DebugCode code, List<Entry> scopes, LineTable.Place place) {
        this.code = code;
        this.function = scopes.getFirst();
        this.place = place;
        // An optimised copy of a scope may leave variables to the entry that it was copied from.
        scopes.reversed().stream()
                .flatMap(scope -> code.origins(scope).stream())
                .forEach(scope -> scope.forEachChild(this::declare));
    }

    private void declare(Entry entry) {
        if (entry.tag == Tag.TEMPLATE_TYPE) {
            code.typeOf(entry).ifPresent(type -> templateArguments.put(entry.name(), type));
        } else if (entry.tag == Tag.VARIABLE || entry.tag == Tag.FORMAL_PARAMETER) {
            Entry named = code.withAttribute(entry, Attribute.NAME);
            code.typeOf(entry)
                    .ifPresent(type -> variables.add(
                            new Variable(named.name(), type, named.line(), entry.tag == Tag.FORMAL_PARAMETER)));
        }
    }

    public String function() {
        return code.withAttribute(function, Attribute.NAME).name();
    }

    /** The line at which the function starts. */
    public int firstLine() {
        return code.withAttribute(function, Attribute.LINE).line();
    }

    /** Whether the function is defined and has no code, as when the compiler has folded it into an identical one. */
    public boolean isFolded() {
        return !function.isDeclaration()
                && !function.has(Attribute.INLINE)
                && function.code().isEmpty();
    }

    /** The lines from which the function still makes a call. Only optimised code from GCC lists all; other code gives none. */
    public Set<Integer> linesWithCalls() {
        if (!function.index.dwarf.isBuiltByGcc()) {
            return Set.of();
        }
        LineTable lines = code.contentsOf(function.index).lines;
        return blocks(function)
                .flatMap(block -> block.children().stream())
                .filter(Frame::makesCall)
                .map(call -> call.tag == Tag.INLINED_SUBROUTINE
                        ? lines.callOf(call)
                        : lines.at(DebugCode.returnAddressOf(call) - 1))
                .map(LineTable.Place::line)
                .collect(Collectors.toSet());
    }

    private static boolean makesCall(Entry entry) {
        return entry.tag == Tag.CALL_SITE
                || entry.tag == Tag.GNU_CALL_SITE
                || (entry.tag == Tag.INLINED_SUBROUTINE
                        && blocks(entry)
                                .flatMap(block -> block.children().stream())
                                .anyMatch(Frame::makesCall));
    }

    /** A scope, and the blocks inside it at any depth. */
    private static Stream<Entry> blocks(Entry scope) {
        return Stream.concat(
                Stream.of(scope),
                scope.children().stream()
                        .filter(child -> child.tag == Tag.LEXICAL_BLOCK)
                        .flatMap(Frame::blocks));
    }

    /** The same function at a place in its file that has no code, and so no known scope. A name stands for its latest declaration. */
    public Frame at(LineTable.Place other) {
        Frame there = new Frame(
                code,
                code.origins(function).stream().flatMap(Frame::blocks).toList(),
                new LineTable.Place(place.file(), other.line(), other.column()));
        there.variables.removeIf(variable -> variable.line() > other.line());
        there.variables.sort(Comparator.comparingInt(Variable::line).reversed());
        return there;
    }

    public LineTable.Place place() {
        return place;
    }

    /** The source file, from the folder in which the compiler ran. */
    public Path file() {
        return Path.of(function.index.inObject().root.string(Attribute.COMPILATION_FOLDER))
                .resolve(place.file());
    }

    public boolean isCpp() {
        return function.index.dwarf.languageOf(function) == SourceLanguage.CPP;
    }

    /** Empty for {@code void}. */
    public Optional<DebugType> result() {
        return code.typeOf(function);
    }

    /** From the innermost scope. */
    public List<Variable> variables() {
        return variables;
    }

    /** The type of the local variable, member of {@code this} or global variable with a name. */
    public Optional<DebugType> variable(String name) {
        return local(name)
                .or(() -> local("this")
                        .flatMap(DebugType::target)
                        .flatMap(self -> self.member(name))
                        .map(DebugType.Member::type))
                .or(() -> Optional.of(unit().globals(name)
                                .flatMap(global -> code.typeOf(global).stream())
                                .distinct()
                                .toList())
                        .filter(types -> types.size() == 1)
                        .map(List::getFirst));
    }

    private Optional<DebugType> local(String name) {
        return variables.stream()
                .filter(variable -> variable.name().equals(name))
                .map(Variable::type)
                .findFirst();
    }

    /** Every type that a name may stand for. In C a tag is a name only {@code afterKeyword}. */
    public List<DebugType> types(String name, boolean afterKeyword) {
        DebugType argument = templateArguments.get(name);
        if (argument != null) {
            return List.of(argument);
        }
        List<DebugType> inUnit = unit().types(name)
                .filter(entry -> isCpp() || Tag.isRecord(entry.tag) == afterKeyword)
                .flatMap(entry -> code.type(entry.address()).stream())
                .distinct()
                .toList();
        // A unit that only takes a struct's size does not describe the struct.
        return inUnit.isEmpty() && afterKeyword
                ? code.recordNamed(name).stream().toList()
                : inUnit;
    }

    /** After link-time optimisation, the unit that declares a function is not the one that has its code. */
    private UnitContents unit() {
        return code.contentsOf(code.withAttribute(function, Attribute.NAME).index);
    }
}

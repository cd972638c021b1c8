package dev.truesize.read.heap;

import dev.truesize.read.binary.dwarf.DebugType;
import dev.truesize.read.binary.dwarf.Frame;
import dev.truesize.read.binary.dwarf.unit.LineTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What one frame says about the call that it is making.
 *
 * @param sized the types whose size goes into the call
 * @param sizesPlainData whether the size of a number or a pointer does
 * @param hasCount whether an argument could be a number of elements
 * @param passesSize false if the source shows that what is asked for depends on no local variable
 * @param receivers what the variables that get the result point to
 * @param undescribed the types that the source names, and the debug information lacks
 */
record CallReading(
        List<Sized> sized,
        boolean sizesPlainData,
        boolean hasCount,
        boolean passesSize,
        List<DebugType> receivers,
        List<String> undescribed) {
    private static final int MAX_LINES_BACK = 30;

    record Sized(DebugType type, Statement.Use use) {}

    static CallReading of(Frame frame, SourceFiles sources, Path builtInto) {
        LineTable.Place place = frame.place();
        return sources.statement(frame.file(), place.line(), place.column(), builtInto)
                .map(statement -> fromSource(
                        statement, new Names(frame), line -> sources.statement(frame.file(), line, 0, builtInto)))
                .orElseGet(() -> withoutSource(frame));
    }

    /**
     * The function's other calls to the same callee that have no code of their own. GCC merges calls that compile to the
     * same instructions, and keeps the line of one. clang gives a merged call no line.
     */
    static List<CallReading> lostBeside(Frame frame, SourceFiles sources, Path builtInto) {
        LineTable.Place place = frame.place();
        Set<Integer> kept = frame.linesWithCalls();
        if (!kept.contains(place.line())) {
            return List.of();
        }
        List<LineTable.Place> calls = sources.statement(frame.file(), place.line(), place.column(), builtInto)
                .flatMap(Statement::callee)
                .map(callee -> sources.placesOf(callee, frame.file(), frame.firstLine()))
                .orElse(List.of());
        return calls.stream()
                .filter(call -> !kept.contains(call.line()))
                .map(call -> of(frame.at(call), sources, builtInto))
                .toList();
    }

    /** A pointer that is declared on the line of the call is taken to get its result. */
    private static CallReading withoutSource(Frame frame) {
        List<DebugType> pointers = frame.variables().stream()
                .filter(variable -> !variable.isParameter()
                        && variable.line() == frame.place().line())
                .map(Frame.Variable::type)
                .toList();
        return new CallReading(List.of(), false, false, true, pointees(pointers.stream()), List.of());
    }

    /** A function that ended in a tail call has left the stack, and returns what that call returns. */
    static CallReading ofTailCaller(Frame function) {
        return new CallReading(List.of(), false, false, true, pointees(function.result().stream()), List.of());
    }

    private static CallReading fromSource(
            Statement statement, Names names, IntFunction<Optional<Statement>> statementAt) {
        List<Frame.Variable> sizeVariables = names.frame().variables().stream()
                .filter(variable ->
                        variable.type().isInteger() && statement.call().contains(variable.name()))
                .toList();
        List<Statement.Operand> operands = new ArrayList<>(statement.sizes());
        if (operands.isEmpty()) {
            sizeVariables.stream()
                    .flatMap(variable ->
                            settingsOf(variable, names.frame().place().line(), statementAt))
                    .forEach(setting -> operands.addAll(setting.sizes()));
        }
        operands.addAll(names.frame().isCpp() ? statement.news() : List.of());
        List<Sized> sized = new ArrayList<>();
        operands.forEach(operand ->
                names.ofOperand(operand.tokens()).forEach(type -> sized.add(new Sized(type, operand.use()))));
        boolean hasCount = false;
        for (List<String> argument : statement.arguments()) {
            Optional<DebugType> value = names.ofExpression(argument);
            List<DebugType> types = value.isPresent() ? List.of() : names.ofTypeName(argument);
            types.forEach(type -> sized.add(new Sized(type, Statement.Use.ALONE)));
            hasCount |= types.isEmpty()
                    && !argument.contains("sizeof")
                    && !argument.contains("&")
                    && value.map(DebugType::isInteger).orElse(true);
        }
        return new CallReading(
                sized.stream().filter(one -> one.type().isRecord()).toList(),
                operands.stream().anyMatch(operand -> Names.isBuiltIn(operand.tokens()))
                        || sized.stream()
                                .anyMatch(one ->
                                        one.type().isNumber() || one.type().isPointer()),
                hasCount,
                !sizeVariables.isEmpty(),
                pointees((statement.returnsResult()
                                ? names.frame().result()
                                : names.ofExpression(statement.assignedTo()))
                        .stream()),
                operands.stream()
                        .flatMap(operand -> names.undescribed(operand.tokens()).stream())
                        .toList());
    }

    /** The statements shortly before a call that declare a variable, or start by assigning to it. */
    private static Stream<Statement> settingsOf(
            Frame.Variable variable, int callLine, IntFunction<Optional<Statement>> statementAt) {
        return IntStream.range(Math.max(variable.line(), callLine - MAX_LINES_BACK), callLine)
                .boxed()
                .flatMap(line -> statementAt.apply(line).stream()
                        .filter(statement -> line == variable.line()
                                || Collections.indexOfSubList(statement.after(), List.of(variable.name(), "=")) == 0));
    }

    private static List<DebugType> pointees(Stream<DebugType> types) {
        return types.filter(DebugType::isPointer)
                .flatMap(type -> type.target().stream())
                .distinct()
                .toList();
    }
}

package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_StringLiteral;

import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.KnownFunctions;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the calls that turn their arguments into text. */
record Printing(UseLog log, UserTypes types, Pointers pointers, Expressions code) {
    /** The conversions that only show a value. {@code %c}, {@code %n} and a width of {@code *} do more with a number. */
    private static final Pattern SHOWS_VALUE = Pattern.compile("%[-+ #'\\d.$]*[hlLjztq]*[diouxXbaAeEfFgGsp@m%]");

    private static final Set<String> PRINT_TO_TERMINAL = Set.of("printf", "__printf_chk", "syslog", "NSLog");
    private static final Set<String> STANDARD_STREAMS =
            Set.of("stdout", "stderr", "__stdoutp", "__stderrp", "cout", "cerr", "clog");

    /** A size in a file or in a string may be read again. One on a standard stream is for a person. */
    static boolean showsOnTerminal(Calls.Call call, KnownFunctions.Role role) {
        if (role != KnownFunctions.Role.PRINTS && !call.callee().name().equals("operator<<")) {
            return false;
        }
        if (role == KnownFunctions.Role.PRINTS && !onlyShowsValues(call)) {
            return false;
        }
        Optional<Cursor> stream =
                call.object().or(() -> call.arguments().stream().findFirst()).map(Syntax::bare);
        while (stream.filter(one -> one.is(CXCursor_CallExpr()) && one.name().equals("operator<<"))
                .isPresent()) {
            stream = stream.get().arguments().stream().findFirst().map(Syntax::bare);
        }
        return PRINT_TO_TERMINAL.contains(call.callee().name())
                || stream.filter(one -> STANDARD_STREAMS.contains(one.name()) && !UserTypes.isUsers(one.referenced()))
                        .isPresent();
    }

    /** The format is among the arguments that have a parameter, and has to be written out. */
    private static boolean onlyShowsValues(Calls.Call call) {
        List<Cursor> formats = call.arguments().stream()
                .limit(Math.max(1, call.parameters().size()))
                .flatMap(argument -> argument.descendants(CXCursor_StringLiteral()).stream())
                .toList();
        return !formats.isEmpty()
                && formats.stream()
                        .noneMatch(format -> SHOWS_VALUE
                                .matcher(format.name())
                                .replaceAll("")
                                .contains("%"));
    }

    /** A pointer to a struct is only shown if the format has {@code %p}. Otherwise the struct may be printed as text. */
    void read(Calls.Call call) {
        boolean showsAddresses = call.expression().descendants(CXCursor_StringLiteral()).stream()
                .anyMatch(format -> format.name().contains("%p"));
        boolean fillsText = call.parameters().stream()
                .limit(1)
                .anyMatch(first -> Syntax.isRaw(first) && !Syntax.pointee(first).isConst());
        for (Cursor argument : call.arguments()) {
            List<Slot> origins = code.value(argument);
            ClangType given = Syntax.beforeErasure(argument).type();
            if (Syntax.isOffset(given)) {
                log.doubt(types.mentioned(given), "has the offset of a member printed", argument);
            }
            if (showsAddresses
                    && fillsText
                    && Syntax.isPointer(given)
                    && argument.number() != call.arguments().getFirst().number()) {
                // The program can read the address back from the text.
                log.doubt(types.mentioned(given), "has its address kept as text", argument);
                pointers.lose(origins, "is kept as text", argument);
            }
            if (Syntax.isPointer(argument.type())
                    && (!showsAddresses || Syntax.isByte(Syntax.pointee(argument.type())))) {
                log.doubt(
                        types.held(Syntax.pointee(argument.type())),
                        "is passed to " + call.callee().name(),
                        argument);
                pointers.access(origins, Step.UNBOUNDED, argument);
            }
        }
    }
}

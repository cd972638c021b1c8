package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_AlignedAttr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_UnaryExpr;

import dev.truesize.model.use.Use;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import dev.truesize.target.Target;
import java.util.regex.Pattern;

/** In aligned memory, an object that fills whole cache lines shares none with its neighbours. A smaller one would. */
record WholeLines(UseLog log, UserTypes types) {
    private static final Pattern ALIGNS = Pattern.compile("(?i).*align.*|_mm_malloc|p?valloc");

    void variable(Cursor variable) {
        if (variable.type().canonical().isArray()
                && (!variable.children(CXCursor_AlignedAttr()).isEmpty()
                        || types.measure(variable.type()).align() >= Target.COMMON_CACHE_LINE)) {
            read(variable.type().innermost(), variable);
        }
    }

    void call(Cursor call) {
        if (ALIGNS.matcher(call.name()).matches()) {
            call.descendants(CXCursor_UnaryExpr()).stream()
                    .flatMap(sizeOf -> sizeOf.children().stream())
                    .forEach(operand -> read(operand.type().innermost(), call));
        }
    }

    /** A type that is itself aligned to a line fills whole lines in any order. */
    private void read(ClangType element, Cursor where) {
        if (!types.held(element).isEmpty()
                && types.measure(element).size() % Target.COMMON_CACHE_LINE == 0
                && types.measure(element).align() < Target.COMMON_CACHE_LINE) {
            log.add(new Use(
                    types.held(element),
                    Use.Extent.HELD,
                    Use.Grade.DOUBT,
                    "fills whole cache lines in aligned memory",
                    where.location()));
        }
    }
}

package dev.truesize.read.source;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXType_Atomic;
import static dev.truesize.jextract.libclang.Index_h.CXType_Elaborated;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;
import static dev.truesize.jextract.libclang.Index_h.CXType_Typedef;
import static dev.truesize.jextract.libclang.Index_h.CXType_Vector;

import dev.truesize.input.Source;
import dev.truesize.model.Scalar;
import dev.truesize.read.source.attribute.AttributeReader;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.type.FigureReader;
import dev.truesize.target.Arch;
import dev.truesize.target.Compiler;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Compilation;
import dev.truesize.toolchain.CompilerRules;
import dev.truesize.toolchain.SystemHeaders;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the types that the real build lays out otherwise than the parser, though it takes the same branches: GCC reads
 * some pragmas and attributes in its own way, and clang's headers are not those of GCC or of a C library.
 */
final class BuildDifferences {
    private static final String SEE_THE_BUILD = "; name the built program to see GCC's layout";

    private final Compilation compilation;
    private final Target target;
    private final Path clangsHeaders;
    private final AttributeReader attributes;
    private final FigureReader figures;
    private final boolean isGcc;

    /** Whether clang's or MinGW's headers stand in for the C library's. Apple's {@code stdint.h} agrees with clang's. */
    private final boolean lacksLibrary;

    private final Map<Long, Optional<String>> known = new HashMap<>();

    BuildDifferences(Source source, Parser parser, AttributeReader attributes, FigureReader figures) {
        this.compilation = parser.compilation();
        this.target = compilation.target();
        this.clangsHeaders = parser.toolchain().clang().resourceFolder();
        this.attributes = attributes;
        this.figures = figures;
        this.isGcc = source.compiler() == Compiler.Family.GCC
                && !compilation.unit().language().isObjC();
        this.lacksLibrary = (compilation.headers().kind() == SystemHeaders.Kind.NONE
                        || compilation.headers().disguiseCompiler())
                && !target.os().isApple()
                && !compilation.unit().flags().contains("-ffreestanding");
    }

    /** Why the figures of a record or a typedef, or of anything that it holds, may not be the build's. */
    Optional<String> doubtAbout(Cursor type) {
        if (!isGcc && !lacksLibrary) {
            return Optional.empty();
        }
        if (known.putIfAbsent(type.identity(), Optional.empty()) == null) {
            known.put(
                    type.identity(),
                    Scopes.isTypedef(type)
                            ? ofTypedef(type).or(() -> ofType(type.typedefTarget()))
                            : type.isRecord() || type.isClassTemplate() ? ofRecord(type) : Optional.empty());
        }
        return known.getOrDefault(type.identity(), Optional.empty());
    }

    private Optional<String> ofType(ClangType type) {
        if (type.is(CXType_Elaborated())) {
            return ofType(type.named());
        } else if (type.isArray()) {
            return ofType(type.element());
        } else if (type.is(CXType_Atomic())) {
            return ofType(type.atomicValue());
        } else if (type.is(CXType_Typedef()) || type.is(CXType_Record())) {
            return doubtAbout(type.declaration());
        } else if (type.is(CXType_Vector())) {
            return ofVector();
        }
        return type.canonical().identity() == type.identity() ? Optional.empty() : ofType(type.canonical());
    }

    private Optional<String> ofVector() {
        return isGcc
                        && target.arch() == Arch.I386
                        && !CompilerRules.machineFlags(compilation.unit().flags())
                                .isEmpty()
                ? Optional.of("on i386 GCC aligns a vector by the registers that its flags allow" + SEE_THE_BUILD)
                : Optional.empty();
    }

    private Optional<String> ofTypedef(Cursor typedef) {
        String name = typedef.name();
        boolean varies =
                switch (name) {
                    case "int_fast16_t", "uint_fast16_t" -> true;
                    case "int_fast32_t", "uint_fast32_t" ->
                        target.shapeOf(Scalar.LONG).size() == Long.BYTES;
                    case "max_align_t" -> isGcc && target.arch() == Arch.I386;
                    default -> false;
                };
        if (!varies
                || !(compilation.headers().disguiseCompiler()
                        || Path.of(typedef.place().path()).startsWith(clangsHeaders))) {
            return Optional.empty();
        }
        return Optional.of(
                lacksLibrary && !name.equals("max_align_t")
                        ? "each C library has its own " + name + "; give the target's headers with --sysroot"
                        : "GCC has another " + name + " than clang" + SEE_THE_BUILD);
    }

    private Optional<String> ofRecord(Cursor record) {
        List<Cursor> members = record.isInTemplate()
                ? record.children(CXCursor_FieldDecl())
                : record.type().fields();
        if (isGcc && attributes.packsOtherwiseInGcc(record, () -> widest(record, members))) {
            return Optional.of("GCC reads the #pragma pack around " + record.location()
                    + " otherwise than clang. It expands no macro there, and takes the packing at the closing brace"
                    + SEE_THE_BUILD);
        }
        if (isGcc
                && !compilation.unit().language().isCpp()
                && record.hasAttributes()
                && AttributeReader.inheritsLayout(record)) {
            return Optional.of("in C, GCC ignores the attributes of a declaration without members, such as that at "
                    + record.first().location() + SEE_THE_BUILD);
        }
        return members.stream()
                .flatMap(member -> ofType(member.type()).stream())
                .findFirst();
    }

    /** The alignment below which a packing can move something. A class may also have bases and a vtable pointer. */
    private long widest(Cursor record, List<Cursor> members) {
        if (record.isInTemplate()) {
            return Long.MAX_VALUE;
        }
        return members.stream()
                .mapToLong(member -> member.hasAttributes()
                        ? Long.MAX_VALUE
                        : figures.shapeOf(member.type()).align())
                .reduce(
                        compilation.unit().language().isCpp()
                                ? target.shapeOf(Scalar.LONG_LONG).align()
                                : 1,
                        Math::max);
    }
}

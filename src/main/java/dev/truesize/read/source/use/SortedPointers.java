package dev.truesize.read.source.use;

import static dev.truesize.jextract.libclang.Index_h.CXType_Pointer;
import static dev.truesize.jextract.libclang.Index_h.CXType_Record;

import dev.truesize.model.use.Step;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Records;
import dev.truesize.read.source.use.operand.Syntax;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Logs the pointers in memory that a library can reach, and so compare: the keys of a set, or the elements that it sorts. */
final class SortedPointers {
    /** No method of these classes compares their elements. */
    private static final Set<String> SEQUENCES =
            Set.of("vector", "deque", "array", "span", "pair", "tuple", "optional");

    private final Pointers pointers;
    private final Set<Long> converted = new HashSet<>();
    private final Set<Long> seen = new HashSet<>();

    SortedPointers(Pointers pointers) {
        this.pointers = pointers;
    }

    void read(Calls.Call call) {
        Cursor callee = call.callee();
        call.parameters().stream()
                .map(type -> Syntax.isReference(type) ? type.canonical().pointee() : type)
                .filter(Syntax::isPointer)
                .forEach(pointer -> toBases(Syntax.pointee(pointer), call.expression()));
        if (callee.owner().isCpp() && !SEQUENCES.contains(callee.parent().name())) {
            Stream.concat(Stream.of(callee.parent().type()), call.parameters().stream())
                    .flatMap(SortedPointers::partsOf)
                    .forEach(part -> inMemory(part, call.expression()));
        }
    }

    /** A library that forwards a pointer, as {@code emplace} does, may convert it where the user's code shows no cast. */
    private void toBases(ClangType derived, Cursor call) {
        if (derived.is(CXType_Record()) && converted.add(derived.identity())) {
            Records.basesOf(derived).forEach(base -> {
                pointers.copy(List.of(pointers.memoryOf(derived)), pointers.memoryOf(base), call);
                toBases(base, call);
            });
        }
    }

    private void inMemory(ClangType type, Cursor call) {
        ClangType plain = type.innermost();
        if (seen.add(plain.identity())) {
            if (plain.is(CXType_Pointer())) {
                pointers.act(List.of(pointers.memory(plain)), new Step.Sort(), call);
            }
            partsOf(plain).forEach(part -> inMemory(part, call));
        }
    }

    private static Stream<ClangType> partsOf(ClangType type) {
        ClangType plain = type.innermost();
        if (plain.is(CXType_Record())) {
            return Records.argumentsOf(plain.declaration());
        }
        return plain.is(CXType_Pointer()) || Syntax.isReference(plain) ? Stream.of(plain.pointee()) : Stream.empty();
    }
}

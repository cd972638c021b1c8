package dev.truesize.read.source.use.size;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_CallExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_DeclRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_EnumConstantDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_FieldDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRef;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_MemberRefExpr;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_ParmDecl;
import static dev.truesize.jextract.libclang.Index_h.CXCursor_VarDecl;
import static dev.truesize.read.source.use.size.Numbers.isNumber;
import static dev.truesize.read.source.use.size.Numbers.partsOf;

import dev.truesize.model.use.SizeFact;
import dev.truesize.model.use.Slot;
import dev.truesize.model.use.TypeFact;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Logs the way of a size from one variable, member or result to the next. */
final class SizeSlots {
    static final Set<Integer> NAMES = Set.of(CXCursor_DeclRefExpr(), CXCursor_MemberRefExpr(), CXCursor_MemberRef());
    static final Set<Integer> HOLDERS =
            Set.of(CXCursor_VarDecl(), CXCursor_ParmDecl(), CXCursor_FieldDecl(), CXCursor_EnumConstantDecl());

    private final UseLog log;
    private final UserTypes types;
    private final Pointers pointers;

    /** The code that is being read, if it is part of an instantiation. */
    private Optional<Cursor> instance = Optional.empty();

    SizeSlots(UseLog log, UserTypes types, Pointers pointers) {
        this.log = log;
        this.types = types;
        this.pointers = pointers;
    }

    /** Starts on a function, or on the initialiser of something that lies outside any. */
    void enter(Cursor declaration) {
        instance = Optional.of(declaration)
                .filter(code -> code.owner().isCpp()
                        && Stream.iterate(code, scope -> scope.identity() != 0, Cursor::parent)
                                .anyMatch(Cursor::isTemplateInstance));
    }

    void hold(Cursor value, Slot slot, String name) {
        copy(value, slot);
        if ((slot instanceof Slot.Named || slot instanceof Slot.Result) && mayRestOnSize(value)) {
            log.add(new SizeFact.Holder(slot, name));
        }
    }

    boolean mayRestOnSize(Cursor number) {
        return partsOf(number).stream()
                .anyMatch(part -> Numbers.isSize(part) || slotOf(part).isPresent());
    }

    void copy(Cursor value, Slot to) {
        Numbers.reducedIn(value)
                .flatMap(part -> slotOf(part).stream())
                .forEach(from -> log.add(new SizeFact.Reduced(from, to, value.location())));
        for (Cursor part : partsOf(value)) {
            if (Numbers.isSize(part)) {
                List<String> records = recordsOf(part);
                if (!records.isEmpty()) {
                    long bytes =
                            Syntax.constant(value).orElse(Syntax.constant(part).orElse(Long.MAX_VALUE));
                    log.add(new SizeFact.Taken(to, records, bytes, part.location()));
                }
            } else {
                slotOf(part).ifPresent(from -> log.add(new SizeFact.Copied(from, to)));
            }
        }
    }

    Optional<Slot> slotOf(Cursor holder) {
        Cursor bare = Syntax.bare(holder);
        if (bare.is(CXCursor_CallExpr())) {
            return Optional.of(bare.referenced())
                    .filter(Scopes::isFunction)
                    .filter(UserTypes::isUsers)
                    .map(callee -> new Slot.Result(callee.usr()));
        }
        Cursor declaration = NAMES.contains(bare.kind()) ? bare.referenced() : bare;
        return HOLDERS.contains(declaration.kind())
                ? Optional.of(pointers.local(declaration).orElseGet(() -> new Slot.Named(declaration.usr())))
                : Optional.empty();
    }

    /** All numbers of one type that are reached through a pointer share a slot. An allocator's header is such a number. */
    static Optional<Slot> inMemory(Cursor number) {
        return Syntax.dereferences(number)
                        && isNumber(number)
                        && !Syntax.isByte(number.type().canonical())
                        && !Syntax.bare(number.operands().getFirst())
                                .type()
                                .canonical()
                                .isArray()
                ? Optional.of(new Slot.Named("*" + number.type().canonical().kind()))
                : Optional.empty();
    }

    /** libclang does not show the argument that stands for the {@code T} of {@code sizeof(T)}, so its size has to tell. */
    List<String> recordsOf(Cursor size) {
        boolean mayNameParameter = size.operands().isEmpty() && instance.isPresent();
        List<String> named = size.is(CXCursor_CallExpr()) ? List.of(TypeFact.ANY_OBJECT) : types.sizedBy(size);
        return mayNameParameter && named.isEmpty()
                ? types.argumentsOfSize(
                        instance.orElseThrow(),
                        Syntax.constant(size).orElse(0),
                        !size.children().isEmpty())
                : named;
    }
}

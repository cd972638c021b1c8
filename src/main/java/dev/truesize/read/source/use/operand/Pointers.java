package dev.truesize.read.source.use.operand;

import static dev.truesize.jextract.libclang.Index_h.CXType_Record;

import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives slots to the pointers of the function that is being read, and logs the steps between slots. */
public final class Pointers {
    public static final List<Slot> UNKNOWN = List.of(Slot.UNKNOWN);

    private final UseLog log;
    private final UserTypes types;
    private final Map<Long, Slot> variables = new HashMap<>();
    private final Map<Long, Slot> ofEarlierFunctions = new HashMap<>();
    private Optional<Cursor> scope = Optional.empty();
    private String function = "";
    private String path = "";
    private int locals;

    public Pointers(UseLog log, UserTypes types) {
        this.log = log;
        this.types = types;
    }

    /** Starts on a function, or on the initialiser of something that lies outside any. */
    public void enter(Cursor declaration) {
        scope = Optional.of(declaration);
        function = declaration.usr();
        path = log.realPath(declaration.place().path());
        locals = 0;
        ofEarlierFunctions.putAll(variables);
        variables.clear();
        List<Cursor> parameters = declaration.arguments();
        for (int i = 0; i < parameters.size(); i++) {
            variables.put(parameters.get(i).identity(), new Slot.Parameter(function, i));
        }
    }

    public Slot self() {
        return new Slot.Parameter(function, -1);
    }

    public Slot result() {
        return new Slot.Result(function);
    }

    public Slot temporary() {
        return new Slot.Local(path, function, locals++);
    }

    /** A static local outlives the call, and so is memory like a global. */
    public void declare(Cursor local) {
        boolean isStaticPointer = Syntax.isPointer(local.type()) && local.hasGlobalStorage();
        if (!local.type().canonical().isArray() && !isStaticPointer) {
            variables.put(local.identity(), temporary());
        }
    }

    /** A global, or a variable that a lambda has captured, is memory like any other. */
    public Slot of(Cursor variable) {
        Slot own = variables.get(variable.identity());
        return own != null ? own : variable.type().canonical().isArray() ? Slot.UNKNOWN : memory(variable.type());
    }

    /** The address of a variable, or the one that it holds if it is a reference. */
    public List<Slot> addressOf(Cursor variable, Cursor where) {
        Slot slot = of(variable);
        if (Syntax.isReference(variable.type())) {
            return List.of(slot);
        }
        if (Syntax.isPointer(variable.type())) {
            // From here on, the pointer can be read and changed as any in memory can.
            Slot memory = memory(variable.type());
            copy(List.of(slot), memory, where);
            copy(List.of(memory), slot, where);
            if (memory.equals(Slot.UNKNOWN)) {
                unbind(List.of(slot), where);
            }
        }
        return UNKNOWN;
    }

    /** The slot of a parameter or a local variable of any function that has been read. */
    public Optional<Slot> local(Cursor variable) {
        return Optional.ofNullable(
                variables.getOrDefault(variable.identity(), ofEarlierFunctions.get(variable.identity())));
    }

    /** Where a pointer or a reference of this type is, once it has been stored. */
    public Slot memory(ClangType pointer) {
        return memoryOf(Syntax.pointee(pointer));
    }

    /** Where the address of an object of this type is, once it has been stored. */
    public Slot memoryOf(ClangType pointee) {
        return pointee.innermost().is(CXType_Record()) ? new Slot.Stored(types.shape(pointee)) : Slot.UNKNOWN;
    }

    /** Returns the one slot that holds the result of the move. */
    public List<Slot> move(List<Slot> origins, Step.Move move, Cursor where) {
        origins.forEach(origin -> log.add(new Step(origin, move, where.location())));
        return List.of(move.to());
    }

    public void copy(List<Slot> origins, Slot to, Cursor where) {
        if (to.equals(Slot.UNKNOWN)) {
            escape(origins, "is stored, or handed to code that is chosen as the program runs", where);
            if (Syntax.isVoidPointer(where.type())) {
                unbind(origins, where);
            }
        } else {
            move(origins, new Step.Copy(to), where);
        }
    }

    public void access(List<Slot> origins, long bytes, Cursor where) {
        act(origins, new Step.Access(bytes, false), where);
    }

    /** Nothing ties the pointer to its array any more, as it has become a number or lies in memory. */
    public void unbind(List<Slot> origins, Cursor where) {
        act(origins, new Step.Span(Step.UNBOUNDED), where);
    }

    public void escape(List<Slot> origins, String predicate, Cursor where) {
        act(origins, new Step.Escape(predicate), where);
    }

    /** The pointer escapes, and with no trace of its array. */
    public void lose(List<Slot> origins, String predicate, Cursor where) {
        escape(origins, predicate, where);
        unbind(origins, where);
    }

    public void act(List<Slot> origins, Step.Action action, Cursor where) {
        origins.stream()
                .filter(origin -> !origin.equals(Slot.UNKNOWN))
                .forEach(origin -> log.add(new Step(origin, action, where.location())));
    }

    /** Code that names no variable can still find those of the function where the calling convention has put them. */
    public void loseParameters(String predicate, Cursor where) {
        scope.ifPresent(declaration -> log.doubt(types.mentionedBy(declaration), predicate, where));
        escape(
                variables.values().stream()
                        .filter(Slot.Parameter.class::isInstance)
                        .toList(),
                predicate,
                where);
    }

    /** A slot of its own for a value that may come from several. */
    public Slot gather(List<Slot> origins, Cursor where) {
        Slot slot = temporary();
        copy(origins, slot, where);
        return slot;
    }
}

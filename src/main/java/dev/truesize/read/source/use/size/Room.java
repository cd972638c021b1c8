package dev.truesize.read.source.use.size;

import dev.truesize.model.use.Slot;
import dev.truesize.model.use.Step;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.KnownFunctions;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Syntax;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Reads the calls that learn a type's size without {@code sizeof}, or that want a size of a certain kind. */
public final class Room {
    /** Which argument has to be a power of two. */
    private static final Map<String, Integer> ALIGNMENTS =
            Map.of("aligned_alloc", 0, "memalign", 0, "posix_memalign", 1, "_aligned_malloc", 1);

    private final UseLog log;
    private final UserTypes types;
    private final Pointers pointers;
    private final Sizes sizes;
    private final Function<Cursor, List<Slot>> originsOf;
    private final Set<Integer> boundsOfChecks = new HashSet<>();

    public Room(UseLog log, UserTypes types, Pointers pointers, Sizes sizes, Function<Cursor, List<Slot>> originsOf) {
        this.log = log;
        this.types = types;
        this.pointers = pointers;
        this.sizes = sizes;
        this.originsOf = originsOf;
    }

    /** Takes each call of a library, before its arguments. The checked form of a function may measure its destination. */
    public void read(Cursor call, KnownFunctions.Role role) {
        List<Cursor> arguments = call.arguments();
        if (call.name().endsWith("_chk")) {
            arguments.forEach(
                    argument -> boundsOfChecks.add(Syntax.bare(argument).number()));
        } else if (role == KnownFunctions.Role.MEASURES
                && !arguments.isEmpty()
                && !boundsOfChecks.contains(call.number())) {
            measure(arguments.getFirst(), call);
        } else if (call.name().equals("aligned_alloc") && arguments.size() == 2) {
            sizes.multipleOf(arguments.getLast(), arguments.getFirst());
        }
        arguments.stream()
                .skip(ALIGNMENTS.getOrDefault(call.name(), arguments.size()))
                .limit(1)
                .forEach(alignment -> sizes.givenToLibrary(alignment, call.name() + " as an alignment"));
    }

    private void measure(Cursor object, Cursor call) {
        log.doubt(types.held(Syntax.pointee(Syntax.beforeErasure(object).type())), "has its size asked for", call);
        log.doubt(types.classesIn(Syntax.withoutCasts(object).type()), "has its size asked for", call);
        // The compiler also tells how far a member is from the end.
        if (call.name().startsWith("__builtin_")) {
            List<Slot> origins = originsOf.apply(object);
            pointers.unbind(origins, object);
            pointers.access(origins, Step.UNBOUNDED, object);
        }
    }
}

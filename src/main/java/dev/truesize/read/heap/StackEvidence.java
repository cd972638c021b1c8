package dev.truesize.read.heap;

import dev.truesize.heap.Arrangement;
import dev.truesize.heap.HeapRecording;
import dev.truesize.heap.Requests;
import dev.truesize.read.binary.dwarf.DebugType;
import dev.truesize.read.binary.dwarf.Frame;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * What the call stack of a site says about its blocks. The walk goes outwards from the allocator until a frame states a
 * type that fits the requests, or until the block can no longer be what a function returns.
 */
final class StackEvidence {
    /** What a wrapper may add to a request without a {@code sizeof} that shows it, and {@code new[]} for its length. */
    private static final List<Long> PREFIXES = List.of(8L, 16L);

    private static final long LARGEST_PREFIX = PREFIXES.getLast();

    /** The fits of the types that {@code sizeof}, {@code new}, a macro's argument or an allocator names. */
    List<Fit> stated = List.of();

    /** What the variables that first get the block point to. */
    List<DebugType> receivers = List.of();

    /** Whether the block's size was worked out from that of a number or a pointer. */
    boolean holdsPlainData;

    /** Whether a function between the allocator and the stated type could have added to the block. */
    boolean isWrapped;

    /** The types that the source names on the way, and the debug information lacks. */
    final List<String> undescribed = new ArrayList<>();

    /** What the caller takes the block for, if the function that states its type returns it. */
    List<DebugType> takenFor = List.of();

    /** Whether the call that states a type may as well stand for one of another type. */
    boolean isAmbiguous;

    private Requests requests;

    /** The size of the headers that wrappers have put in front. */
    private long offset;

    /** Whether every function so far passes untyped memory on, so that the next frame gets the block itself. */
    private boolean isDirect = true;

    private boolean passedUndescribed;

    StackEvidence(HeapRecording.Site site, Stacks stacks) {
        this.requests = site.requests();
        Iterator<Stacks.Caller> callers = stacks.callers(site.stack()).iterator();
        while (callers.hasNext()) {
            Stacks.Caller caller = callers.next();
            boolean goesOn = caller instanceof Stacks.Described described
                    ? visit(described, stacks.read(described))
                    : passUndescribed();
            if (!goesOn) {
                if (stated.size() == 1 && caller instanceof Stacks.Described stating && !stating.isInSystemHeader()) {
                    lookForRivals(stated.getFirst().type(), stating, callers, stacks);
                }
                return;
            }
        }
    }

    /** A type that debug information lacks may have any size. */
    private void lookForRivals(DebugType type, Stacks.Described stating, Iterator<Stacks.Caller> outer, Stacks stacks) {
        isAmbiguous = (stated.getFirst().arrangement() == Arrangement.SINGLE
                        && !stacks.read(stating).undescribed().isEmpty())
                || stacks.lostBeside(stating).stream()
                        .anyMatch(lost -> !lost.undescribed().isEmpty()
                                || lost.sized().stream()
                                        .anyMatch(other -> other.type().size() == type.size()
                                                && !other.type().equals(type)));
        if (stating.frame().result().flatMap(DebugType::target).equals(Optional.of(type))
                && outer.hasNext()
                && outer.next() instanceof Stacks.Described next) {
            takenFor = stacks.read(next).receivers();
        }
    }

    /** One function without debug information may be a wrapper, such as {@code g_malloc}. */
    private boolean passUndescribed() {
        boolean isFirst = !passedUndescribed;
        passedUndescribed = true;
        isDirect = false;
        isWrapped = true;
        return isFirst;
    }

    /** Returns whether the walk goes on. */
    private boolean visit(Stacks.Described caller, CallReading call) {
        if (isDirect && receivers.isEmpty() && offset == 0) {
            // A wrapper may hold the block as bytes or words for a moment.
            receivers = call.receivers().stream()
                    .filter(type -> type.isRecord() || !caller.isWrapper())
                    .toList();
        }
        undescribed.addAll(isDirect && !caller.isInSystemHeader() ? call.undescribed() : List.of());
        Optional<DebugType> element = allocatedBy(caller.frame());
        List<Fit> fits = element.isPresent()
                ? element.flatMap(type -> Fit.array(type, requests)).stream().toList()
                : fits(call);
        if (!fits.isEmpty()) {
            boolean addsHeader =
                    caller.isWrapper() && fits.size() == 1 && fits.getFirst().arrangement() == Arrangement.HEADER;
            if (!addsHeader) {
                stated = fits.stream().map(fit -> fit.after(offset)).toList();
                return false;
            }
            // The header is not what the program asked for, and the pointer to the header says nothing of the rest.
            receivers = List.of();
            offset += fits.getFirst().type().size();
            requests = requests.minus(fits.getFirst().type().size());
        } else if (element.isPresent() || (isDirect && call.sizesPlainData() && !caller.isWrapper())) {
            holdsPlainData = true;
            return false;
        }
        isDirect &= caller.isWrapper() || caller.isInSystemHeader();
        isWrapped = true;
        return (caller.isWrapper()
                        || caller.frame().result().filter(DebugType::isPointer).isPresent())
                && (call.passesSize() || caller.isInSystemHeader());
    }

    /** A C++ allocator's {@code allocate} returns an array of its element type. */
    private Optional<DebugType> allocatedBy(Frame frame) {
        return isDirect && frame.isCpp() && frame.function().equals("allocate")
                ? frame.result().flatMap(DebugType::target)
                : Optional.empty();
    }

    /** In {@code sizeof(A) + n * sizeof(B)} the block is an A. */
    private List<Fit> fits(CallReading call) {
        List<Fit> fits = call.sized().stream()
                .flatMap(sized -> fit(sized, call).stream())
                .distinct()
                .toList();
        List<Fit> leading = fits.stream()
                .filter(fit -> call.sized().contains(new CallReading.Sized(fit.type(), Statement.Use.ADDED_TO)))
                .toList();
        return leading.isEmpty() ? fits : leading;
    }

    private Optional<Fit> fit(CallReading.Sized sized, CallReading call) {
        DebugType type = sized.type();
        if (!isDirect) {
            // The function in between may have allocated for itself, so only the very size is evidence.
            return sized.use() == Statement.Use.ALONE ? Fit.single(type, requests) : Optional.empty();
        }
        return switch (sized.use()) {
            case NEW -> Fit.single(type, requests);
            case NEW_ARRAY -> Fit.array(type, requests).or(() -> arrayAfterPrefix(type));
            case MULTIPLIED ->
                Fit.array(type, requests).or(() -> isWrapped ? arrayAfterPrefix(type) : Optional.empty());
            case ADDED_TO -> Fit.header(type, requests);
            case ALONE ->
                (call.hasCount() ? Fit.array(type, requests) : Fit.single(type, requests))
                        .or(() -> Fit.header(type, requests)
                                .filter(_ -> isWrapped && requests.largest() <= type.size() + LARGEST_PREFIX));
        };
    }

    private Optional<Fit> arrayAfterPrefix(DebugType type) {
        return PREFIXES.stream()
                .flatMap(prefix -> Fit.array(type, requests.minus(prefix)).map(fit -> fit.after(prefix)).stream())
                .findFirst();
    }
}

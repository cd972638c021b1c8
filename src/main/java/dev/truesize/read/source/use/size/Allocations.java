package dev.truesize.read.source.use.size;

import dev.truesize.model.use.SizeFact;
import dev.truesize.model.use.Slot;
import dev.truesize.read.source.parser.ClangType;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.use.operand.Pointers;
import dev.truesize.read.source.use.operand.Records;
import dev.truesize.read.source.use.operand.UseLog;
import dev.truesize.read.source.use.operand.UserTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Logs what each block of a function is used as. One that has the size of a type may become too small for anything else. */
public final class Allocations {
    private final UseLog log;
    private final UserTypes types;
    private final Pointers pointers;
    private final SizeSlots slots;
    private final List<Cursor> calls = new ArrayList<>();

    /** By the place of the call. */
    private final Map<Integer, List<ClangType>> pointees = new HashMap<>();

    Allocations(UseLog log, UserTypes types, Pointers pointers, SizeSlots slots) {
        this.log = log;
        this.types = types;
        this.pointers = pointers;
        this.slots = slots;
    }

    /** Takes a call of the allocator, or of what may be a wrapper of it. */
    public void add(Cursor call) {
        calls.add(call);
    }

    public void usedAs(Cursor call, ClangType pointee) {
        pointees.computeIfAbsent(call.rawPlace(), _ -> new ArrayList<>()).add(pointee);
    }

    /** Call this at the end of the function. */
    void log() {
        for (Cursor call : calls) {
            Slot request = pointers.temporary();
            call.arguments().forEach(argument -> slots.copy(argument, request));
            List<ClangType> uses = pointees.getOrDefault(call.rawPlace(), List.of());
            List<List<String>> contents = uses.isEmpty()
                    ? List.of(List.of())
                    : uses.stream().map(this::contentsOf).toList();
            contents.forEach(records -> log.add(new SizeFact.Allocated(request, records, call.location())));
        }
        calls.clear();
        pointees.clear();
    }

    /** The object, and the elements of its trailing array. */
    private List<String> contentsOf(ClangType object) {
        return Stream.concat(Stream.of(object), Records.openArrayOf(object).stream())
                .flatMap(type -> types.held(type).stream())
                .toList();
    }
}

package dev.truesize.read.jvm.style;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.read.jvm.sandbox.Substitutes;
import java.lang.foreign.MemoryLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the readers have found so far, and what they could not read. */
final class Harvest {
    private final List<LoadedBindings.Layout> layouts = new ArrayList<>();
    private final List<LoadedBindings.Constant> constants = new ArrayList<>();
    private final Set<LoadedBindings.Call> calls = new LinkedHashSet<>();

    void add(LoadedBindings.Layout layout) {
        layouts.add(layout);
    }

    void add(LoadedBindings.Constant constant) {
        constants.add(constant);
    }

    void add(LoadedBindings.Call call) {
        calls.add(call);
    }

    LoadedBindings result() {
        return new LoadedBindings(layouts, constants, List.copyOf(calls), Substitutes.failedInitialisers(), false);
    }

    /** Enters a field that holds nothing. */
    void unset(JavaClass owner, JavaClass.Member member) {
        Throwable failure = Substitutes.failureOf(owner.name()).orElse(null);
        if (failure != null) {
            fail(owner, member, "its initialiser failed: " + Substitutes.describe(failure), failure);
        } else if (member.use() != JavaClass.Use.DESCRIPTOR) {
            fail(owner, member, "it is null on this target", null);
        }
    }

    void fail(JavaClass owner, JavaClass.Member member, String obstacle, @Nullable Throwable failure) {
        if (member.use().isLayout()) {
            boolean refused = failure instanceof IllegalArgumentException
                    && Arrays.stream(failure.getStackTrace())
                            .anyMatch(frame -> frame.getClassName().equals(MemoryLayout.class.getName()));
            add(new LoadedBindings.Layout(owner.sourceOf(member), null, obstacle, refused));
        } else if (member.use().isConstant()) {
            add(LoadedBindings.Constant.of(
                    owner, member, member.constant(), member.constant() == null ? obstacle : null));
        } else {
            add(LoadedBindings.Call.unread(owner.sourceOf(member), obstacle));
        }
    }

    /** Enters a struct, a callback or each method of a library as unread. */
    void failWhole(JavaClass owner, String obstacle) {
        if (owner.role().isLibrary()) {
            owner.members(JavaClass.Use.LIBRARY_METHOD).forEach(method -> fail(owner, method, obstacle, null));
        } else if (owner.role().isCallback()) {
            add(LoadedBindings.Call.unread(owner.name(), obstacle));
        } else if (owner.role().isStruct() && owner.role() != JavaClass.Role.LWJGL_STRUCT) {
            add(new LoadedBindings.Layout(owner.name(), null, obstacle, false));
        }
    }
}

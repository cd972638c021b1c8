package dev.truesize.read.jvm;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.JavaSignature;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.binding.SourceName;
import dev.truesize.ffm.JavaLayout;
import java.lang.constant.ConstantDescs;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Loads the user's classes one by one, and gathers the bindings of each. A binding whose code throws is reported with the failure. */
final class BindingCollector {
    private final StaticMembers statics;
    private final JnaReader jna;
    private final List<LoadedBindings.Layout> layouts = new ArrayList<>();
    private final List<LoadedBindings.Constant> constants = new ArrayList<>();
    private final Set<LoadedBindings.Call> calls = new LinkedHashSet<>();
    private final IdentityHashMap<MethodHandle, String> holders = new IdentityHashMap<>();
    private final Map<String, FunctionDescriptor> descriptors = new LinkedHashMap<>();
    private final Set<String> linkers = new LinkedHashSet<>();
    private final Set<String> classesRead = new HashSet<>();

    BindingCollector(ClassLoader loader) {
        this.statics = new StaticMembers(loader);
        this.jna = new JnaReader(loader);
    }

    void read(JavaClass owner) {
        classesRead.add(owner.name());
        Set<JavaLayout> seen = new HashSet<>();
        for (JavaClass.Member member : owner.members()) {
            try {
                read(owner, member, seen);
            } catch (Throwable failure) {
                fail(owner, member, "reading it failed: " + Substitutes.describe(failure), failure);
            }
        }
        try {
            switch (owner.role()) {
                case JNA_STRUCTURE ->
                    layouts.add(new LoadedBindings.Layout(owner.name(), jna.structure(owner.name()), null, false));
                case JNA_LIBRARY -> calls.addAll(jna.library(owner.name()));
                case JNA_CALLBACK -> calls.add(jna.callback(owner.name()));
                case PLAIN, LWJGL_STRUCT -> {}
            }
        } catch (Throwable failure) {
            failWhole(owner, "loading it failed: " + Substitutes.describe(failure));
        }
    }

    void skip(JavaClass owner, String obstacle) {
        for (JavaClass.Member member : owner.members()) {
            if (member.constant() != null) {
                constants.add(LoadedBindings.Constant.of(owner, member, member.constant(), null));
            } else {
                fail(owner, member, obstacle, null);
            }
        }
        failWhole(owner, obstacle);
    }

    LoadedBindings result() {
        Set<FunctionDescriptor> used = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<String> linkedTypes = new HashSet<>();
        for (Downcalls.Made made : Downcalls.made()) {
            String source = holders.getOrDefault(
                    made.handle(), made.className() + "#" + Objects.requireNonNullElse(made.symbol(), "(a handle)"));
            linkers.remove(made.linker());
            if (made.symbol() != null) {
                used.add(made.function());
                linkedTypes.add(SourceName.owner(source));
            }
            // A handle without a symbol calls through a pointer, whose type is a callback's.
            if (classesRead.contains(SourceName.owner(source))
                    && (made.symbol() != null || !descriptors.containsValue(made.function()))) {
                calls.add(
                        made.symbol() == null
                                ? LoadedBindings.Call.unread(source, "it is bound to no symbol while its class loads")
                                : new LoadedBindings.Call(
                                        source,
                                        List.of(made.symbol()),
                                        JavaSignature.of(made.function(), made.firstVariadic()),
                                        null));
            }
        }
        descriptors.forEach((source, function) -> {
            if (!used.contains(function)
                    && !(SourceName.member(source).contains("BASE")
                            && linkedTypes.contains(SourceName.owner(source)))) {
                calls.add(new LoadedBindings.Call(source, List.of(), JavaSignature.of(function, null), null));
            }
        });
        linkers.forEach(source -> calls.add(LoadedBindings.Call.unread(
                source, "it makes downcall handles in code that does not run as its class loads")));
        return new LoadedBindings(layouts, constants, List.copyOf(calls), Substitutes.failedInitialisers(), false);
    }

    private void read(JavaClass owner, JavaClass.Member member, Set<JavaLayout> seen) throws Throwable {
        String source = owner.sourceOf(member);
        switch (member.use()) {
            case NUMBER -> {
                String value = member.constant();
                if (value == null) {
                    Object read = statics.read(owner.name(), member);
                    value = String.valueOf(read instanceof Character character ? (Object) (int) character : read);
                }
                // A field that a failed initialiser did not reach is still zero.
                if (member.constant() == null
                        && Double.parseDouble(value) == 0
                        && Substitutes.failureOf(owner.name()).isPresent()) {
                    unset(owner, member);
                } else {
                    constants.add(LoadedBindings.Constant.of(owner, member, value, null));
                }
            }
            case TEXT -> {}
            case LINKS -> linkers.add(source);
            case NATIVE -> calls.add(jna.directlyMapped(owner.name(), member));
            case LAYOUT, DESCRIPTOR, HANDLE -> {
                Object value = member.isStatic() ? statics.read(owner.name(), member) : instantiateOnce(owner);
                switch (value instanceof Supplier<?> lazy ? lazy.get() : value) {
                    case MemoryLayout layout -> addLayout(source, layout, member, seen);
                    case FunctionDescriptor function -> descriptors.put(source, function);
                    case MethodHandle handle -> holders.putIfAbsent(handle, source);
                    case null -> unset(owner, member);
                    default -> {}
                }
            }
        }
    }

    /** Only a class that links is worth constructing: another's handles may be anything. */
    private Object instantiateOnce(JavaClass owner) throws Throwable {
        boolean links = owner.members(JavaClass.Use.LINKS).stream()
                .anyMatch(member -> member.name().equals(ConstantDescs.INIT_NAME)
                        && member.descriptor().equals("()V"));
        return links && classesRead.add(owner.name() + "#new") ? statics.instantiate(owner.name()) : owner;
    }

    /** jextract gives each layout as a field and as a method. */
    private void addLayout(String source, MemoryLayout layout, JavaClass.Member member, Set<JavaLayout> seen) {
        JavaLayout plain = JavaLayout.of(layout);
        if ((seen.add(plain) || !member.isMethod()) && !layout.equals(Substitutes.captureStateLayout())) {
            layouts.add(new LoadedBindings.Layout(source, plain, null, false));
        }
    }

    private void unset(JavaClass owner, JavaClass.Member member) {
        Throwable failure = Substitutes.failureOf(owner.name()).orElse(null);
        if (failure != null) {
            fail(owner, member, "its initialiser failed: " + Substitutes.describe(failure), failure);
        } else if (member.use() != JavaClass.Use.DESCRIPTOR) {
            fail(owner, member, "it is null on this target", null);
        }
    }

    private void fail(JavaClass owner, JavaClass.Member member, String obstacle, @Nullable Throwable failure) {
        String source = owner.sourceOf(member);
        boolean refused = failure instanceof IllegalArgumentException
                && Arrays.stream(failure.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().equals(MemoryLayout.class.getName()));
        switch (member.use()) {
            case LAYOUT -> layouts.add(new LoadedBindings.Layout(source, null, obstacle, refused));
            case NUMBER -> constants.add(LoadedBindings.Constant.of(owner, member, null, obstacle));
            case DESCRIPTOR, HANDLE, NATIVE, LINKS -> calls.add(LoadedBindings.Call.unread(source, obstacle));
            case TEXT -> {}
        }
    }

    private void failWhole(JavaClass owner, String obstacle) {
        switch (owner.role()) {
            case JNA_STRUCTURE -> layouts.add(new LoadedBindings.Layout(owner.name(), null, obstacle, false));
            case JNA_LIBRARY, JNA_CALLBACK -> calls.add(LoadedBindings.Call.unread(owner.name(), obstacle));
            case PLAIN, LWJGL_STRUCT -> {}
        }
    }
}

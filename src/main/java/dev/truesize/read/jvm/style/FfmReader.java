package dev.truesize.read.jvm.style;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.JavaSignature;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.binding.SourceName;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.read.jvm.code.ClassFiles;
import dev.truesize.read.jvm.code.Expression;
import dev.truesize.read.jvm.code.LayoutSites;
import dev.truesize.read.jvm.sandbox.Downcalls;
import dev.truesize.read.jvm.sandbox.Evaluator;
import dev.truesize.read.jvm.sandbox.StaticMembers;
import dev.truesize.read.jvm.sandbox.Substitutes;
import java.lang.constant.ConstantDescs;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Reads FFM's layouts and descriptors, and names each handle and stub that is made, wherever it is kept. */
final class FfmReader {
    private final StaticMembers statics;
    private final Evaluator evaluator;
    private final Bytecode bytecode;
    private final Harvest harvest;
    private final FfmSites sites;
    private final IdentityHashMap<MethodHandle, String> holders = new IdentityHashMap<>();
    private final Map<String, FunctionDescriptor> descriptors = new LinkedHashMap<>();
    private final Map<String, Set<JavaLayout>> layoutsOfClass = new HashMap<>();
    private final Set<String> classesRead = new HashSet<>();
    private final Set<String> instantiated = new HashSet<>();
    private final Map<JavaClass, List<JavaClass.Member>> unset = new LinkedHashMap<>();

    FfmReader(ClassLoader loader, Bytecode bytecode, Harvest harvest) {
        this.statics = new StaticMembers(loader);
        this.evaluator = new Evaluator(loader);
        this.bytecode = bytecode;
        this.harvest = harvest;
        this.sites = new FfmSites(loader, bytecode);
    }

    void readValue(JavaClass owner, JavaClass.Member member) throws Throwable {
        classesRead.add(owner.name());
        String source = owner.sourceOf(member);
        Object value = member.isStatic() ? statics.read(owner.name(), member) : instantiateOnce(owner);
        switch (value instanceof Supplier<?> lazy ? lazy.get() : value) {
            case MemoryLayout layout -> addLayout(owner, member, layout);
            case FunctionDescriptor function -> descriptors.put(source, function);
            case MethodHandle handle -> holders.putIfAbsent(handle, source);
            case null -> noteUnset(owner, member);
            default -> {}
        }
    }

    /** A getter, such as jextract's {@code name$handle()}, only repeats a field. */
    private void noteUnset(JavaClass owner, JavaClass.Member member) {
        if (member.use() == JavaClass.Use.LAYOUT) {
            harvest.unset(owner, member);
        } else if (!member.isMethod()
                || ClassFiles.callees(bytecode.method(owner, member)).findAny().isPresent()) {
            unset.computeIfAbsent(owner, _ -> new ArrayList<>()).add(member);
        }
    }

    void readLocalLayouts(JavaClass owner, JavaClass.Member method) throws Throwable {
        for (Expression site : LayoutSites.of(bytecode.method(owner, method), evaluator::condition)) {
            try {
                addLayout(owner, method, (MemoryLayout) Objects.requireNonNull(evaluator.evaluate(site)));
            } catch (Evaluator.NotConstant _) {
                harvest.fail(
                        owner, method, "it builds a layout from values that are known only when it is called", null);
            }
        }
    }

    void readSites(JavaClass owner, JavaClass.Member method) throws ClassNotFoundException {
        classesRead.add(owner.name());
        sites.read(owner, method);
    }

    /** Only a class that links is worth constructing: another's handles may be anything. */
    private Object instantiateOnce(JavaClass owner) throws Throwable {
        boolean links = owner.members(JavaClass.Use.LINKS).stream()
                .anyMatch(member -> member.name().equals(ConstantDescs.INIT_NAME)
                        && member.descriptor().equals("()V"));
        return links && instantiated.add(owner.name()) ? statics.instantiate(owner.name()) : owner;
    }

    /** jextract gives each layout as a field and as a method. */
    private void addLayout(JavaClass owner, JavaClass.Member member, MemoryLayout layout) {
        JavaLayout plain = JavaLayout.of(layout);
        boolean isNew = layoutsOfClass
                .computeIfAbsent(owner.name(), _ -> new HashSet<>())
                .add(plain);
        if ((isNew || !member.isMethod()) && !layout.equals(Substitutes.captureStateLayout())) {
            harvest.add(new LoadedBindings.Layout(owner.sourceOf(member), plain, null, false));
        }
    }

    /** Enters the calls. A later class may make a handle for an earlier one, or hold it. */
    void finish() {
        List<FfmSites.Link> links = sites.links();
        Map<String, FunctionDescriptor> callbacks = callbacksIn(links);
        addDowncalls(links.stream().filter(link -> !link.isUpcall()).toList(), identitySetOf(callbacks.values()));
        addUpcalls(links, callbacks);
        sites.unread().forEach(harvest::add);
        unset.forEach(this::addUnset);
    }

    /**
     * A call that was not made leaves a site that did not run, a null handle and a null descriptor, and is counted once.
     * There is no site where the helper that links is missing, and no handle for a callback.
     */
    private void addUnset(JavaClass owner, List<JavaClass.Member> members) {
        List<JavaClass.Member> handles = members.stream()
                .filter(member -> member.use() == JavaClass.Use.HANDLE)
                .toList();
        (handles.isEmpty() ? members : handles)
                .stream().skip(sites.notRunIn(owner.name())).forEach(member -> harvest.unset(owner, member));
    }

    private void addDowncalls(List<FfmSites.Link> links, Set<FunctionDescriptor> callbacks) {
        Set<List<Object>> entered = new HashSet<>();
        for (FfmSites.Link link : links) {
            Downcalls.Made made = link.made();
            String source = sourceOf(link);
            if (!classesRead.contains(SourceName.owner(source))) {
                continue;
            }
            if (made.symbol() != null) {
                JavaSignature signature = JavaSignature.of(made.function(), made.firstVariadic());
                // A site that was computed may have run as well.
                if (entered.add(List.of(SourceName.owner(source), made.symbol(), signature))
                        || holders.containsKey(made.handle())) {
                    harvest.add(new LoadedBindings.Call(source, List.of(made.symbol()), signature, null));
                }
            } else if (!callbacks.contains(made.function())) {
                // A handle without a symbol calls through a pointer. Its descriptor may be compared as a callback's.
                harvest.add(LoadedBindings.Call.throughPointer(
                        source, JavaSignature.of(made.function(), made.firstVariadic())));
            }
        }
    }

    private String sourceOf(FfmSites.Link link) {
        return holders.getOrDefault(
                link.made().handle(),
                link.method().owner() + "#"
                        + Objects.requireNonNullElse(link.made().symbol(), "(a handle)"));
    }

    /** A descriptor in a field is a callback's, unless it serves only downcalls. */
    private Map<String, FunctionDescriptor> callbacksIn(List<FfmSites.Link> links) {
        Set<FunctionDescriptor> ofDowncalls = identitySetOf(List.of());
        Set<String> linkingClasses = new HashSet<>();
        links.stream().filter(link -> link.made().symbol() != null).forEach(link -> {
            ofDowncalls.add(link.made().function());
            linkingClasses.add(SourceName.owner(sourceOf(link)));
        });
        // A class that failed before it made its handle still has the descriptor for that handle.
        descriptors.forEach((source, function) -> {
            String owner = SourceName.owner(source);
            if (Substitutes.failureOf(owner).isPresent() && sites.notRunIn(owner) > 0) {
                ofDowncalls.add(function);
            }
        });
        links.stream()
                .filter(FfmSites.Link::isUpcall)
                .forEach(link -> ofDowncalls.remove(link.made().function()));
        Map<String, FunctionDescriptor> callbacks = new LinkedHashMap<>(descriptors);
        callbacks.values().removeIf(ofDowncalls::contains);
        // jextract keeps the fixed arguments of a variadic function as BASE_DESC.
        callbacks
                .keySet()
                .removeIf(source -> SourceName.member(source).contains("BASE")
                        && linkingClasses.contains(SourceName.owner(source)));
        return callbacks;
    }

    /** A stub whose descriptor is in no field goes by the method that makes it. */
    private void addUpcalls(List<FfmSites.Link> links, Map<String, FunctionDescriptor> callbacks) {
        Set<FunctionDescriptor> inFields = identitySetOf(descriptors.values());
        for (FfmSites.Link link : links) {
            if (link.isUpcall()
                    && !inFields.contains(link.made().function())
                    && classesRead.contains(link.method().owner())) {
                addUpcall(
                        link.method().owner() + "#" + link.method().name(),
                        link.made().function());
            }
        }
        callbacks.forEach(this::addUpcall);
    }

    /** Two functions may have equal descriptors, so a descriptor is known by its identity. */
    private static Set<FunctionDescriptor> identitySetOf(Collection<FunctionDescriptor> functions) {
        Set<FunctionDescriptor> set = Collections.newSetFromMap(new IdentityHashMap<>());
        set.addAll(functions);
        return set;
    }

    private void addUpcall(String source, FunctionDescriptor function) {
        harvest.add(new LoadedBindings.Call(source, List.of(), JavaSignature.of(function, null), null));
    }
}

package dev.truesize.read.jvm.style;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.JavaSignature;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.binding.SourceName;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.read.jvm.sandbox.Downcalls;
import dev.truesize.read.jvm.sandbox.StaticMembers;
import dev.truesize.read.jvm.sandbox.Substitutes;
import java.lang.constant.ConstantDescs;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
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
    private final Harvest harvest;
    private final FfmSites sites;
    private final IdentityHashMap<MethodHandle, String> holders = new IdentityHashMap<>();
    private final Map<String, FunctionDescriptor> descriptors = new LinkedHashMap<>();
    private final Map<String, Set<JavaLayout>> layoutsOfClass = new HashMap<>();
    private final Set<String> classesRead = new HashSet<>();
    private final Set<String> instantiated = new HashSet<>();

    FfmReader(ClassLoader loader, Bytecode bytecode, Harvest harvest) {
        this.statics = new StaticMembers(loader);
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
            case null -> harvest.unset(owner, member);
            default -> {}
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
        addDowncalls(links.stream().filter(link -> !link.isUpcall()).toList());
        addUpcalls(links);
        sites.unread().forEach(harvest::add);
    }

    private void addDowncalls(List<FfmSites.Link> links) {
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
            } else if (!descriptors.containsValue(made.function())) {
                // A handle without a symbol calls through a pointer, whose type is a callback's.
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

    /** A descriptor in a field is a callback's, unless it serves only downcalls. Any other goes by the method that makes its stub. */
    private void addUpcalls(List<FfmSites.Link> links) {
        Set<FunctionDescriptor> ofDowncalls = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<FunctionDescriptor> inFields = Collections.newSetFromMap(new IdentityHashMap<>());
        inFields.addAll(descriptors.values());
        Set<String> linkingClasses = new HashSet<>();
        links.stream().filter(link -> link.made().symbol() != null).forEach(link -> {
            ofDowncalls.add(link.made().function());
            linkingClasses.add(SourceName.owner(sourceOf(link)));
        });
        for (FfmSites.Link link : links.stream().filter(FfmSites.Link::isUpcall).toList()) {
            ofDowncalls.remove(link.made().function());
            if (!inFields.contains(link.made().function())
                    && classesRead.contains(link.method().owner())) {
                addUpcall(
                        link.method().owner() + "#" + link.method().name(),
                        link.made().function());
            }
        }
        descriptors.forEach((source, function) -> {
            // jextract keeps the fixed arguments of a variadic function as BASE_DESC.
            boolean isBase =
                    SourceName.member(source).contains("BASE") && linkingClasses.contains(SourceName.owner(source));
            if (!ofDowncalls.contains(function) && !isBase) {
                addUpcall(source, function);
            }
        });
    }

    private void addUpcall(String source, FunctionDescriptor function) {
        harvest.add(new LoadedBindings.Call(source, List.of(), JavaSignature.of(function, null), null));
    }
}

package dev.truesize.read.jvm.code;

import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.constant.ConstantDescs;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The places in a class path that make FFM downcalls and upcalls. A method that links whatever its caller asks for is a
 * helper, and the site is then the caller's call of the helper.
 */
public final class LinkSites {
    /** Helpers that call helpers. Past this depth a method is listed with sites that cannot be read. */
    private static final int MAX_DEPTH = 6;

    private static final String LINKER = Linker.class.getName();

    private final ClassFiles files;
    private final Map<MemberRef, List<Site>> sites = new HashMap<>();
    private final Map<String, Set<MemberRef>> helpersByName = new HashMap<>();
    private final Map<String, List<MemberRef>> linkersOfType = new HashMap<>();
    private final Set<MemberRef> calledHelpers = new HashSet<>();

    /**
     * One call of the linker, in terms of the method that brings it about.
     *
     * @param position tells the instructions of that method apart; one that calls a helper can have several sites
     * @param value the call of {@code downcallHandle}, or the descriptor of an upcall
     * @param isDeferred whether the link is left to a lambda or a wrapper, which makes it on first use
     */
    public record Site(int position, boolean isUpcall, Expression value, boolean isDeferred) {
        boolean isCallers() {
            return value.dependsOnParameters();
        }

        /** The descriptor that is linked, or for a variadic call the one that the further arguments are appended to. */
        public Expression descriptor() {
            Expression descriptor = value;
            if (!isUpcall && value instanceof Expression.Call link) {
                // The descriptor comes last but for the options.
                descriptor = link.operands().get(link.operands().size() - 2);
            }
            return descriptor instanceof Expression.Call call
                            && call.method().is(FunctionDescriptor.class.getName(), "appendArgumentLayouts")
                    ? call.operands().getFirst()
                    : descriptor;
        }

        Site in(int caller, List<Expression> arguments, boolean deferred) {
            Expression given = value.given(arguments);
            return new Site(
                    caller,
                    isUpcall,
                    given.size() > Frame.MAX_NODES ? Expression.unknown() : given,
                    isDeferred || deferred);
        }
    }

    public LinkSites(ClassFiles files) {
        this.files = files;
        Set<MemberRef> newHelpers = analyse(files.callersOf(LinkSites::links).stream()
                .filter(method -> !Runtimes.own(MemberRef.of(method).owner()))
                .toList());
        for (int depth = 0; depth < MAX_DEPTH && !newHelpers.isEmpty(); depth++) {
            Set<MemberRef> callees = newHelpers;
            callees.forEach(helper -> helpersByName
                    .computeIfAbsent(helper.name(), _ -> new TreeSet<>(Comparator.comparing(MemberRef::toString)))
                    .add(helper));
            newHelpers = analyse(files.callersOf(callee -> helpers(callee).anyMatch(callees::contains)));
        }
        calledHelpers.removeAll(newHelpers);
        sites.keySet().stream()
                .filter(method -> method.methodType().parameterCount() == 0
                        && !method.name().equals(ConstantDescs.INIT_NAME))
                .filter(method -> !callersSites(method).isEmpty())
                .forEach(method -> linkersOfType
                        .computeIfAbsent(method.owner(), _ -> new ArrayList<>())
                        .add(method));
        if (!linkersOfType.isEmpty()) {
            analyse(files.all().stream()
                    .filter(model -> !wrapperSites(model).isEmpty())
                    .flatMap(model -> model.methods().stream())
                    .filter(LinkSites::isInitialiser)
                    .toList());
        }
    }

    /** Whether a method has sites that no caller on the class path stands for. */
    public boolean hasSites(MethodModel method) {
        MemberRef name = MemberRef.of(method);
        return sites.getOrDefault(name, List.of()).stream().anyMatch(isOwn(name)) && !isUnusedHelper(method);
    }

    /** Those sites of a method that no caller stands for, and that {@code conditions} do not rule out. */
    public List<Site> of(MethodModel method, Function<Expression, Optional<Object>> conditions) {
        return find(method, conditions).stream()
                .filter(isOwn(MemberRef.of(method)))
                .toList();
    }

    /** A helper that states no types, that only its own package can call and that nothing there mentions, links nothing. */
    private boolean isUnusedHelper(MethodModel method) {
        MemberRef name = MemberRef.of(method);
        return method.flags().has(AccessFlag.STATIC)
                && !method.flags().has(AccessFlag.PUBLIC)
                && !method.flags().has(AccessFlag.PROTECTED)
                && sites.getOrDefault(name, List.of()).stream()
                        .allMatch(site -> site.descriptor().dependsOnParameters())
                && files.callersOf(callee -> callee.name().equals(name.name())
                                && callee.descriptor().equals(name.descriptor()))
                        .isEmpty();
    }

    private Predicate<Site> isOwn(MemberRef method) {
        return site -> !site.isCallers() || !calledHelpers.contains(method);
    }

    private static boolean links(MemberRef method) {
        return method.is(LINKER, "downcallHandle") || method.is(LINKER, "upcallStub");
    }

    private static boolean isInitialiser(MethodModel method) {
        return method.methodName().equalsString(ConstantDescs.CLASS_INIT_NAME);
    }

    /** Returns the methods that now leave other sites to their callers than before. */
    private Set<MemberRef> analyse(List<MethodModel> methods) {
        Set<MemberRef> changed = new HashSet<>();
        for (MethodModel method : methods) {
            MemberRef name = MemberRef.of(method);
            List<Site> before = callersSites(name);
            sites.put(name, find(method, Flow.NO_CONDITION_KNOWN));
            if (!callersSites(name).equals(before)) {
                changed.add(name);
            }
        }
        return changed;
    }

    private List<Site> callersSites(MemberRef helper) {
        return sites.getOrDefault(helper, List.of()).stream()
                .filter(Site::isCallers)
                .toList();
    }

    /** The helpers that a call may reach: the method that it names, and those that override that method. */
    private Stream<MemberRef> helpers(MemberRef callee) {
        Set<MemberRef> namesakes = helpersByName.getOrDefault(callee.name(), Set.of());
        Optional<MethodModel> named = namesakes.isEmpty() ? Optional.empty() : files.resolve(callee);
        return named.stream()
                .flatMap(method -> namesakes.stream()
                        .filter(helper -> helper.equals(MemberRef.of(method))
                                || (isOverridable(method)
                                        && helper.descriptor().equals(callee.descriptor())
                                        && files.lineage(helper.owner()).contains(callee.owner()))));
    }

    private static boolean isOverridable(MethodModel method) {
        return !method.flags().has(AccessFlag.STATIC)
                && !method.flags().has(AccessFlag.PRIVATE)
                && !method.methodName().equalsString(ConstantDescs.INIT_NAME);
    }

    private List<Site> find(MethodModel method, Function<Expression, Optional<Object>> conditions) {
        List<Site> found = new ArrayList<>();
        for (Flow.Invocation invocation : Flow.of(method, conditions).invocations()) {
            Expression.Call call = invocation.call();
            if (links(call.method())) {
                // The operands of upcallStub are the linker, the target and then the descriptor.
                boolean isUpcall = call.method().name().equals("upcallStub");
                found.add(new Site(
                        invocation.position(),
                        isUpcall,
                        isUpcall ? call.operands().get(2) : call,
                        invocation.isDeferred()));
            } else {
                helpers(call.method())
                        .filter(helper -> !helper.equals(MemberRef.of(method)))
                        .forEach(helper -> found.addAll(
                                through(helper, invocation.position(), call.operands(), invocation.isDeferred())));
            }
        }
        if (isInitialiser(method)) {
            found.addAll(wrapperSites(method.parent().orElseThrow()));
        }
        return found.stream().distinct().toList();
    }

    private List<Site> through(MemberRef helper, int position, List<Expression> arguments, boolean isDeferred) {
        // C says nothing of a variadic call's further arguments, so unless they are spelled out the helper is all there
        // is to compare.
        if (takesOnlyFurtherLayouts(helper)
                && arguments.size() == 1
                && !(arguments.getFirst() instanceof Expression.Array)) {
            return List.of();
        }
        calledHelpers.add(helper);
        return callersSites(helper).stream()
                .map(site -> site.in(position, arguments, isDeferred))
                .toList();
    }

    private static boolean takesOnlyFurtherLayouts(MemberRef method) {
        return method.descriptor().startsWith("([" + MemoryLayout.class.descriptorString() + ")");
    }

    /** A static field may hold a wrapper that links from its own fields on first use, and that no code here uses. */
    private List<Site> wrapperSites(ClassModel owner) {
        List<Site> found = new ArrayList<>();
        for (FieldModel field : owner.fields()) {
            List<MemberRef> linkers = linkersOfType.getOrDefault(MemberRef.nameOf(field.fieldTypeSymbol()), List.of());
            if (field.flags().has(AccessFlag.STATIC)) {
                Expression wrapper = new Expression.Field(
                        new MemberRef(
                                ClassFiles.nameOf(owner),
                                field.fieldName().stringValue(),
                                field.fieldType().stringValue()),
                        List.of());
                // No instruction has a negative position.
                int position = -1 - found.size();
                linkers.forEach(linker -> found.addAll(through(linker, position, List.of(wrapper), true)));
            }
        }
        return found;
    }
}

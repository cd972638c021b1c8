package dev.truesize.read.jvm.style;

import static java.util.Objects.requireNonNull;

import dev.truesize.binding.JavaClass;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.read.jvm.code.Flow;
import dev.truesize.read.jvm.code.LinkSites;
import dev.truesize.read.jvm.code.MemberRef;
import dev.truesize.read.jvm.sandbox.Downcalls;
import dev.truesize.read.jvm.sandbox.Evaluator;
import dev.truesize.read.jvm.sandbox.Substitutes;
import java.lang.classfile.MethodModel;
import java.lang.constant.ConstantDescs;
import java.lang.foreign.FunctionDescriptor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Accounts for each site that calls the linker: it ran as classes loaded, or it is computed from constants, or it is unread. */
final class FfmSites {
    private final ClassLoader loader;
    private final Bytecode bytecode;
    private final Evaluator evaluator;
    private final List<Link> ran = new ArrayList<>();
    private final List<Link> computed = new ArrayList<>();
    private final Map<MemberRef, Set<Integer>> callsThatRan = new HashMap<>();
    private final List<Tally> tallies = new ArrayList<>();

    /** A handle or a stub, and the method that it is attributed to. */
    record Link(Downcalls.Made made, MemberRef method) {
        boolean isUpcall() {
            return made.handle() == null;
        }
    }

    /** How many of a method's instructions link, how many of them were computed, and why the rest were not. */
    private record Tally(MemberRef method, long sites, long computedEager, long computedDeferred, String obstacle) {}

    FfmSites(ClassLoader loader, Bytecode bytecode) {
        this.loader = loader;
        this.bytecode = bytecode;
        this.evaluator = new Evaluator(loader);
    }

    void read(JavaClass owner, JavaClass.Member member) throws ClassNotFoundException {
        Class.forName(owner.name(), true, loader);
        noteWhatRan();
        MethodModel method = bytecode.method(owner, member);
        MemberRef name = MemberRef.of(method);
        long count = bytecode.sites().of(method, Flow.NO_CONDITION_KNOWN).stream()
                .map(LinkSites.Site::position)
                .distinct()
                .count();
        Optional<Throwable> failure = Substitutes.failureOf(owner.name());
        // A method that has run took the branches for this target, and the sites that it passed by are for others.
        boolean hasRun = isInitialiser(name) ? failure.isEmpty() : callsThatRan.containsKey(name);
        String obstacle = "not reached on this target";
        Map<Boolean, Long> done = new HashMap<>();
        if (runCount(name) < count) {
            List<LinkSites.Site> sites = bytecode.sites().of(method, evaluator::condition);
            Set<Integer> absent = positionsWithoutDescriptor(sites);
            count -= absent.size();
            for (List<LinkSites.Site> ofCall : sites.stream()
                    .filter(site -> !absent.contains(site.position()))
                    .filter(site -> site.isDeferred() || !hasRun)
                    .collect(Collectors.groupingBy(LinkSites.Site::position, TreeMap::new, Collectors.toList()))
                    .values()) {
                List<String> obstacles = ofCall.stream()
                        .flatMap(site -> compute(site, name).stream())
                        .toList();
                if (obstacles.isEmpty()) {
                    done.merge(ofCall.getFirst().isDeferred(), 1L, Long::sum);
                } else {
                    obstacle = failure.map(cause -> "lost, as its initialiser failed: " + Substitutes.describe(cause))
                            .orElse(obstacles.getFirst());
                }
            }
        }
        tallies.add(new Tally(name, count, done.getOrDefault(false, 0L), done.getOrDefault(true, 0L), obstacle));
    }

    /** A null descriptor cannot be linked. Portable code has one for a function that this target lacks. */
    private Set<Integer> positionsWithoutDescriptor(List<LinkSites.Site> sites) {
        Set<Integer> positions =
                sites.stream().map(LinkSites.Site::position).collect(Collectors.toCollection(HashSet::new));
        sites.stream()
                .filter(site -> !evaluator.isNull(site.descriptor()))
                .forEach(site -> positions.remove(site.position()));
        return positions;
    }

    /** Returns what stood in the way, if anything did. */
    private Optional<String> compute(LinkSites.Site site, MemberRef method) {
        try {
            Object value = requireNonNull(evaluator.evaluate(site.value()));
            if (site.isUpcall()) {
                computed.add(
                        new Link(new Downcalls.Made(null, null, (FunctionDescriptor) value, null, List.of()), method));
            }
            for (Downcalls.Made made : Downcalls.takeMade()) {
                if (made.callers().isEmpty()) {
                    computed.add(new Link(made, method));
                } else {
                    noteRun(made);
                }
            }
            return Optional.empty();
        } catch (Evaluator.NotConstant _) {
            return Optional.of("made from values that are known only when it is called");
        } catch (Throwable failure) {
            return Optional.of("made by code that failed: " + Substitutes.describe(failure));
        }
    }

    private void noteWhatRan() {
        Downcalls.takeMade().forEach(this::noteRun);
    }

    /** A link belongs to the class that was loading, or else to the method that was called first. */
    private void noteRun(Downcalls.Made made) {
        List<MemberRef> methods =
                made.callers().stream().map(Downcalls.Caller::method).toList();
        ran.add(new Link(
                made,
                methods.stream().filter(FfmSites::isInitialiser).findFirst().orElse(methods.getLast())));
        // The callers of an initialiser only caused its class to load.
        for (Downcalls.Caller caller : made.callers()) {
            callsThatRan.computeIfAbsent(caller.method(), _ -> new HashSet<>()).add(caller.index());
            if (isInitialiser(caller.method())) {
                break;
            }
        }
    }

    private long runCount(MemberRef method) {
        return callsThatRan.getOrDefault(method, Set.of()).size();
    }

    private static boolean isInitialiser(MemberRef method) {
        return method.name().equals(ConstantDescs.CLASS_INIT_NAME);
    }

    /** Those that ran come first. */
    List<Link> links() {
        noteWhatRan();
        return Stream.concat(ran.stream(), computed.stream()).toList();
    }

    /** How many sites of a class did not run, whether or not they were computed. */
    long notRunIn(String className) {
        return tallies.stream()
                .filter(tally -> tally.method().owner().equals(className))
                .mapToLong(tally -> Math.max(0, tally.sites() - runCount(tally.method())))
                .sum();
    }

    /** An entry for each site that neither ran nor was computed. */
    List<LoadedBindings.Call> unread() {
        List<LoadedBindings.Call> unread = new ArrayList<>();
        for (Tally tally : tallies) {
            long missing = tally.sites()
                    - Math.max(runCount(tally.method()), tally.computedEager())
                    - tally.computedDeferred();
            for (int i = 1; i <= missing; i++) {
                unread.add(LoadedBindings.Call.unread(
                        tally.method().owner() + "#" + tally.method().name() + (i == 1 ? "" : " (" + i + ")"),
                        "it has a downcall or an upcall that is " + tally.obstacle()));
            }
        }
        return unread;
    }
}

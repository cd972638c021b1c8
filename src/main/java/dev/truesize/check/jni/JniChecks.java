package dev.truesize.check.jni;

import dev.truesize.binding.JavaClass;
import dev.truesize.check.finding.Check;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.finding.Subject;
import dev.truesize.check.ledger.Ledger;
import dev.truesize.check.request.Rules;
import dev.truesize.check.struct.CTypes;
import dev.truesize.model.declared.JniFunction;
import dev.truesize.model.declared.Symbols;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Pairs native methods with C functions as the JVM would, on one target, and names what either side lacks. */
public final class JniChecks {
    private final CTypes c;
    private final Target target;
    private final Ledger ledger;
    private final List<NativeMethod> all;
    private final Map<String, List<JniFunction>> bySymbol;
    private final JniTables tables;
    private final Set<String> plainNames;

    /** {@code classPath} has every class, as a function may be for one that this scope does not cover. */
    public JniChecks(CTypes c, List<JavaClass> classPath, Ledger ledger) {
        this.c = c;
        this.target = c.layouts().target();
        this.ledger = ledger;
        this.all = classPath.stream()
                .flatMap(owner -> NativeMethod.of(owner).stream())
                .toList();
        this.bySymbol = c.symbols().jni().stream()
                .filter(function -> function.linkage() instanceof JniFunction.ByName)
                .collect(Collectors.groupingBy(JniFunction::name));
        this.plainNames =
                c.symbols().functions().stream().map(Symbols.CFunction::name).collect(Collectors.toSet());
        this.tables = new JniTables(c.symbols().jni(), all);
    }

    public void compare(JavaClass owner) {
        List<NativeMethod> methods = NativeMethod.of(owner);
        for (NativeMethod method : methods) {
            List<JniFunction> functions = functionsOf(method);
            functions.forEach(function -> add(method, function, compare(method, function)));
            List<JniTables.Entry> strays = strayEntries(method);
            strays.forEach(entry -> add(
                    method,
                    entry.function(),
                    List.of(new Finding(
                                    null,
                                    Finding.Grade.WRONG_SYMBOL,
                                    "Java has %s, and C registers it as %s, so RegisterNatives fails"
                                            .formatted(method.descriptor(), entry.descriptor()))
                            .about(method.descriptor(), entry.descriptor()))));
            if (functions.isEmpty() && strays.isEmpty()) {
                ledger.omit(Subject.FUNCTION, method.source(), target, whyMissing(method, methods));
            }
        }
    }

    /** Lists the functions that no method on the class path leads to. */
    public void enterUnused(Rules rules) {
        Set<JniFunction> used = Collections.newSetFromMap(new IdentityHashMap<>());
        for (NativeMethod method : all) {
            used.addAll(functionsOf(method));
            strayEntries(method).forEach(entry -> used.add(entry.function()));
        }
        // A table often lists functions that have a name for the JVM as well.
        Set<String> usedNames = used.stream().map(JniFunction::name).collect(Collectors.toSet());
        for (JniFunction function : c.symbols().jni()) {
            boolean isEntry = function.linkage() instanceof JniFunction.InTable;
            if (!(isEntry ? used.contains(function) : usedNames.contains(function.name()))
                    && !rules.ignores(function.name())) {
                ledger.omit(
                        Subject.FUNCTION,
                        function.name(),
                        target,
                        isEntry
                                ? "a JNINativeMethod table has it for a method that is in no one class on the class path"
                                : "C has it, and no native method on the class path leads to it");
            }
        }
    }

    /** A registered function wins over a name, and a short name over a long one. A definition stands for its declarations. */
    private List<JniFunction> functionsOf(NativeMethod method) {
        List<JniFunction> registered = tables.entriesFor(method.owner()).stream()
                .filter(entry -> entry.method().equals(method.name())
                        && entry.descriptor().equals(method.descriptor()))
                .map(JniTables.Entry::function)
                .toList();
        if (!registered.isEmpty()) {
            return registered;
        }
        List<JniFunction> named = method.symbols().stream()
                .flatMap(symbol -> bySymbol.getOrDefault(symbol, List.of()).stream())
                .toList();
        List<JniFunction> defined = named.stream().filter(JniChecks::isDefined).toList();
        List<JniFunction> candidates = defined.isEmpty() ? named : defined;
        return candidates.stream()
                .filter(one -> one.name().equals(candidates.getFirst().name()))
                .toList();
    }

    private static boolean isDefined(JniFunction function) {
        return !(function.linkage() instanceof JniFunction.ByName name) || name.isDefined();
    }

    /** The entries of a method's name whose descriptor no overload has. */
    private List<JniTables.Entry> strayEntries(NativeMethod method) {
        return tables.entriesFor(method.owner()).stream()
                .filter(entry -> entry.method().equals(method.name())
                        && all.stream()
                                .noneMatch(other -> other.source().equals(method.source())
                                        && other.descriptor().equals(entry.descriptor())))
                .toList();
    }

    private List<Finding> compare(NativeMethod method, JniFunction function) {
        List<Finding> findings = new ArrayList<>(new JniRules(c.layouts()).compare(method, function));
        if (function.linkage() instanceof JniFunction.ByName name) {
            ofExport(name).ifPresent(findings::add);
            if (!name.isDefined()) {
                findings.add(new Finding(
                        "the definition", Finding.Grade.NOT_CHECKED, "the C files that were read only declare it"));
            }
        }
        return findings;
    }

    private Optional<Finding> ofExport(JniFunction.ByName name) {
        return switch (name.export()) {
            case STATIC -> notFound(name, "is static");
            case HIDDEN -> notFound(name, "has hidden visibility. Declare it JNIEXPORT");
            case INLINE -> notFound(name, "is inline");
            case MANGLED -> notFound(name, "is C++ without extern \"C\"");
            case EXPORTED ->
                target.os().isWindows() && !name.hasDllExport()
                        ? Optional.of(new Finding(
                                        null,
                                        Finding.Grade.DIFFERS,
                                        "it lacks JNIEXPORT, so the JVM finds it only if the build exports it in another way")
                                .about("JNIEXPORT"))
                        : Optional.empty();
        };
    }

    private static Optional<Finding> notFound(JniFunction.ByName name, String why) {
        return Optional.of(new Finding(null, Finding.Grade.WRONG_SYMBOL, "the JVM cannot find it, as it " + why)
                .about(name.export()));
    }

    private void add(NativeMethod method, JniFunction function, List<Finding> findings) {
        ledger.add(Check.ofSymbol(
                Subject.FUNCTION, target, method.source(), function.name(), function.location(), findings));
    }

    /** The symbol is worth naming where the class's other methods show that the right sources were read. */
    private String whyMissing(NativeMethod method, List<NativeMethod> siblings) {
        if (siblings.stream().allMatch(other -> functionsOf(other).isEmpty())) {
            return plainNames.contains(method.name())
                    ? "C has a plain function of its name, and no JNI one; if JNA registers its class, add the jar that does to the class path"
                    : "the C files have no JNI function for its class; name the .c or .cpp files that define them";
        }
        boolean isOverloaded = siblings.stream()
                        .filter(other -> other.name().equals(method.name()))
                        .count()
                > 1;
        return "the C files have no " + method.symbols().get(isOverloaded ? 1 : 0) + ", and no table lists it";
    }
}

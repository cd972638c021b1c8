package dev.truesize.check;

import dev.truesize.binding.JavaClass;
import dev.truesize.check.finding.Subject;
import dev.truesize.check.ledger.CheckResult;
import dev.truesize.check.naming.ConstantNames;
import dev.truesize.check.request.CheckRequest;
import dev.truesize.check.request.OffsetClasses;
import dev.truesize.check.request.Rules;
import dev.truesize.check.request.Scope;
import dev.truesize.check.struct.CTypes;
import dev.truesize.model.InputException;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.declared.Symbols;
import dev.truesize.read.ClassPathReader;
import dev.truesize.read.DeclarationReader;
import dev.truesize.read.JniHeaders;
import dev.truesize.read.Reading;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.process.Host;
import dev.truesize.toolchain.process.Parallel;
import dev.truesize.toolchain.process.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The {@code check} job: reads both sides for each scope and target, and compares them.
 *
 * @param progress told what is being done, from several threads
 */
public record Checker(Workspace workspace, Consumer<String> progress) {
    public CheckResult check(CheckRequest request) {
        List<Path> classPath = expand(request.classPath());
        List<JavaClass> all = ClassPathReader.scan(classPath);
        List<JavaClass> wanted = all.stream()
                .map(owner -> wanted(owner, request))
                .filter(owner -> !owner.isEmpty())
                .toList();
        Toolchain shared = new Toolchain(workspace, Map.of());
        List<String> jniFlags =
                all.stream().allMatch(owner -> owner.members(JavaClass.Use.JNI).isEmpty())
                        ? List.of()
                        : JniHeaders.flags(shared);
        List<Supplier<Sides>> jobs = new ArrayList<>();
        for (Scope scope : request.scopes()) {
            List<JavaClass> classes = wanted.stream()
                    .filter(owner -> scope.classes() != null
                            ? scope.classes().cover(owner.name())
                            : request.scopes().stream()
                                    .noneMatch(other -> other.classes() != null
                                            && other.classes().cover(owner.name())))
                    .toList();
            if (request.scopes().size() > 1
                    && scope.classes() == null
                    && (classes.isEmpty() || scope.headers().isEmpty())) {
                continue;
            }
            Toolchain toolchain = scope.sysroots().isEmpty() ? shared : new Toolchain(workspace, scope.sysroots());
            DeclarationReader headers = new DeclarationReader(
                    scope.headers()
                            .withSelection(selection(scope, classes, request))
                            .withFlags(Stream.concat(jniFlags.stream(), scope.headers().flags().stream())
                                    .toList()),
                    toolchain,
                    progress);
            List<Target> targets = !scope.targets().isEmpty()
                    ? scope.targets()
                    : scope.classes() != null ? List.of() : headers.statedTargets();
            for (Target target : targets.isEmpty() && scope.classes() == null
                    ? List.of(workspace.host().target())
                    : targets) {
                jobs.add(() -> read(scope, target, headers, toolchain, classes, classPath, request.rules()));
            }
        }
        return new BindingChecker(request, all, wanted).check(Parallel.map(jobs, Supplier::get));
    }

    private Sides read(
            Scope scope,
            Target target,
            DeclarationReader headers,
            Toolchain toolchain,
            List<JavaClass> classes,
            List<Path> classPath,
            Rules rules) {
        Map<Boolean, List<JavaClass>> fits = classes.stream()
                .collect(Collectors.partitioningBy(owner -> scope.classes() != null
                        || rules.names(owner.name())
                        || SystemOfClass.fits(owner.name(), target)));
        Reading c = headers.read(target);
        List<JavaClass> own = fits.getOrDefault(true, List.of());
        ConstantNames names = new ConstantNames(c.declarations().symbols().constants().stream()
                .map(Symbols.Constant::name)
                .toList());
        Map<String, String> cNames = new HashMap<>();
        own.forEach(owner -> names.of(owner).forEach((java, inC) -> cNames.put(owner.name() + "#" + java, inC)));
        List<JavaClass> loaded = own.stream()
                .map(owner -> owner.keeping(member -> isRead(owner, member, cNames, rules)))
                .filter(owner -> !owner.isEmpty())
                .toList();
        progress.accept(target + ": loading the classes");
        return new Sides(
                scope,
                c,
                toolchain,
                own,
                fits.getOrDefault(false, List.of()),
                cNames,
                ClassPathReader.load(classPath, loaded, target, workspace));
    }

    /** A class is not initialised for the sake of a constant that C does not know, or of a JNI method. */
    private static boolean isRead(JavaClass owner, JavaClass.Member member, Map<String, String> cNames, Rules rules) {
        return member.use().isConstant()
                ? cNames.containsKey(owner.sourceOf(member))
                        || rules.offsetsOf(owner)
                                .filter(mapping -> mapping.covers(member.name()))
                                .isPresent()
                : member.use() != JavaClass.Use.JNI;
    }

    private static Selection selection(Scope scope, List<JavaClass> classes, CheckRequest request) {
        Selection types = scope.headers().selection().globs().isEmpty()
                ? Selection.ALL
                : scope.headers().selection();
        Predicate<String> constants =
                ConstantNames.candidatesFor(request.compares(Subject.CONSTANT) ? classes : List.of());
        boolean calls = request.compares(Subject.FUNCTION)
                && classes.stream()
                        .anyMatch(owner -> subjectOf(owner.role()) == Subject.FUNCTION
                                || owner.members().stream()
                                        .anyMatch(member -> subjectOf(member.use()) == Subject.FUNCTION));
        return types.withSymbols((kind, name, _) ->
                kind == Symbols.Kind.CONSTANT ? constants.test(name) || name.equals(CTypes.UNICODE) : calls);
    }

    /** A class without the members that are not to be compared. */
    private static JavaClass wanted(JavaClass owner, CheckRequest request) {
        Rules rules = request.rules();
        Predicate<String> isLayoutWanted = source -> request.compares(Subject.LAYOUT)
                && (rules.discover() || !rules.pairsFor(source).isEmpty());
        Optional<OffsetClasses> offsets = rules.offsetsOf(owner);
        JavaClass kept = owner.keeping(member -> {
            String source = owner.sourceOf(member);
            if (member.use() == JavaClass.Use.NUMBER
                    && offsets.filter(mapping -> mapping.covers(member.name())).isPresent()) {
                return isLayoutWanted.test(owner.name()) && !rules.ignores(owner.name());
            }
            // jextract repeats each member's layout as name$LAYOUT and name$layout(). That names no type.
            return !rules.ignores(source)
                    && (member.use().isLayout()
                            ? isLayoutWanted.test(source)
                                    && (!member.name().matches(".+\\$(LAYOUT|layout)")
                                            || !rules.pairsFor(source).isEmpty())
                            : request.compares(subjectOf(member.use())));
        });
        boolean keepsRole = !rules.ignores(owner.name())
                && (subjectOf(owner.role()) == Subject.LAYOUT
                        ? isLayoutWanted.test(owner.name())
                        : request.compares(Subject.FUNCTION));
        return keepsRole ? kept : kept.withRole(JavaClass.Role.PLAIN);
    }

    private static Subject subjectOf(JavaClass.Use use) {
        if (use.isLayout()) {
            return Subject.LAYOUT;
        }
        return use.isConstant() ? Subject.CONSTANT : Subject.FUNCTION;
    }

    private static Subject subjectOf(JavaClass.Role role) {
        return role.isLibrary() || role.isCallback() ? Subject.FUNCTION : Subject.LAYOUT;
    }

    private static List<Path> expand(List<Path> entries) {
        if (entries.isEmpty()) {
            throw new InputException("name the jars or class folders to check with --classpath");
        }
        return entries.stream()
                .flatMap(entry -> {
                    Path place = entry.endsWith("*") ? entry.toAbsolutePath().resolveSibling("") : entry;
                    if (!Files.exists(place)) {
                        throw new InputException(entry + ": no such jar or folder");
                    }
                    return entry.endsWith("*")
                            ? Host.entries(place, "").stream()
                                    .filter(file -> file.toString()
                                            .toLowerCase(Locale.ROOT)
                                            .endsWith(".jar"))
                            : Stream.of(entry);
                })
                .toList();
    }
}

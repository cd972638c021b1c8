package dev.truesize.check.symbol;

import static java.util.stream.Collectors.joining;

import dev.truesize.binding.CallConventions;
import dev.truesize.binding.JavaSignature;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.struct.CPart;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.layout.Layouts;
import dev.truesize.model.CSyntax;
import dev.truesize.model.Signature;
import dev.truesize.model.Sizes;
import dev.truesize.report.Words;
import dev.truesize.target.Arch;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Judges what Java passes and takes back against a C prototype.
 *
 * @param namedTargets all of this run, on each of which advice has to be right
 */
record SignatureRules(Layouts layouts, List<Target> namedTargets, PointeeRules pointees) {
    /** Those of 64-bit Windows and 32-bit Arm. */
    private static final int FEWEST_ARGUMENT_REGISTERS = 4;

    /** In an upcall it is C that passes the arguments, and that needs the result. */
    List<Finding> compare(JavaSignature java, Signature c, boolean isUpcall) {
        List<Finding> findings = new ArrayList<>();
        ofConvention(java, c).ifPresent(findings::add);
        findings.addAll(ofArguments(java, c, isUpcall));
        findings.addAll(ofResult(java, c, isUpcall));
        if (java.style() == JavaSignature.Style.FFM) {
            List<String> failed = findings.stream()
                    .filter(Finding::isError)
                    .map(Finding::member)
                    .map(String::valueOf)
                    .toList();
            new LinkerRefusals(layouts.target())
                    .of(java).stream()
                            .filter(refusal -> !failed.contains(refusal.member()))
                            .forEach(findings::add);
        }
        findings.replaceAll(finding -> finding.values().isEmpty() ? finding.about(typesOf(java), typesOf(c)) : finding);
        return findings;
    }

    private static String typesOf(JavaSignature java) {
        Function<JavaSignature.Argument, String> name =
                one -> one.layout() == null ? "?" : one.layout().typeName();
        return java.arguments().stream()
                .map(name)
                .collect(joining(
                        ", ", Optional.ofNullable(java.result()).map(name).orElse("void") + "(", ")"));
    }

    private static String typesOf(Signature c) {
        return c.parameters().stream()
                .map(Signature.Parameter::typeName)
                .collect(joining(
                        ", ",
                        (c.result() == null ? "void" : c.result().typeName()) + "(",
                        c.variadic() ? ", ...)" : ")"));
    }

    private Optional<Finding> ofConvention(JavaSignature java, Signature c) {
        Target target = layouts.target();
        if (c.convention() == Signature.Convention.OTHER) {
            return Optional.of(new Finding(
                    null, Finding.Grade.WRONG_CONVENTION, "C declares a calling convention that Java does not use"));
        }
        if (java.isStdcall() && !target.os().isWindows() && java.style() != JavaSignature.Style.JNR) {
            return Optional.of(new Finding(
                    null,
                    Finding.Grade.WRONG_CONVENTION,
                    "Java asks for __stdcall, which JNA refuses outside Windows"));
        }
        // 64-bit Windows ignores the request.
        boolean isStdcall = java.isStdcall() && target.os().isWindows() && target.arch() == Arch.I386;
        if (isStdcall == (c.convention() == Signature.Convention.STDCALL)) {
            return Optional.empty();
        }
        String both = isStdcall ? "Java has __stdcall, and C has cdecl" : "Java has cdecl, and C has __stdcall";
        return Optional.of(
                java.arguments().isEmpty() && java.firstVariadic() == null
                        ? new Finding(null, Finding.Grade.DIFFERS, both + ", which agree while there are no arguments")
                        : new Finding(
                                null,
                                Finding.Grade.WRONG_CONVENTION,
                                both + ": they disagree on who pops the arguments"));
    }

    private List<Finding> ofArguments(JavaSignature java, Signature c, boolean isUpcall) {
        int passed = java.arguments().size();
        int fixed = c.parameters().size();
        if (!c.prototyped()) {
            return passed == 0
                    ? List.of()
                    : List.of(new Finding("arguments", Finding.Grade.NOT_CHECKED, "C declares it without a prototype"));
        }
        if ((passed < fixed || (passed > fixed && !c.variadic())) && !isFilledByVarargs(java, fixed)) {
            return List.of(new Finding(
                    null,
                    Finding.Grade.WRONG_COUNT,
                    "Java has %s, and C has %s%s: (%s)"
                            .formatted(
                                    Words.count(passed, "argument"),
                                    c.variadic() ? "at least " : "",
                                    fixed,
                                    c.parameters().stream()
                                            .map(one -> CSyntax.declare(one.typeName(), one.name()))
                                            .collect(joining(", ")))));
        }
        List<Finding> findings = new ArrayList<>();
        for (int i = 0; i < Math.min(passed, fixed); i++) {
            findings.addAll(of(new Passage(
                    java.arguments().get(i), java.style(), c.parameters().get(i), c, i, !isUpcall)));
        }
        for (int i = passed; i < fixed; i++) {
            findings.add(new Finding(
                    Passage.argument(i), Finding.Grade.NOT_CHECKED, "its type is whatever the caller passes"));
        }
        ofVariadics(java, c).ifPresent(findings::add);
        for (int i = fixed; i < Math.min(passed, Objects.requireNonNullElse(java.firstVariadic(), passed)); i++) {
            ofUnpromoted(java.arguments().get(i).layout(), i).ifPresent(findings::add);
        }
        return findings;
    }

    /** C promotes a variadic argument, and Java does not if it takes that for a fixed one. In a register an integer is extended anyway. */
    private Optional<Finding> ofUnpromoted(@Nullable JavaLayout java, int index) {
        boolean mayBeOnStack = layouts.target().arch() == Arch.I386 || index >= FEWEST_ARGUMENT_REGISTERS;
        if (java == null || !(java.carrier().equals("float") || (mayBeOnStack && java.size() < Integer.BYTES))) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                Passage.argument(index),
                Finding.Grade.WRONG_WIDTH,
                "Java has %s, and C reads a variadic one as %s"
                        .formatted(java.typeName(), java.carrier().equals("float") ? "a double" : "an int")));
    }

    /** JNA's {@code Object...} can supply any number. */
    private static boolean isFilledByVarargs(JavaSignature java, int fixed) {
        return java.firstVariadic() != null
                && java.firstVariadic() == java.arguments().size()
                && java.arguments().size() < fixed;
    }

    private Optional<Finding> ofVariadics(JavaSignature java, Signature c) {
        int passed = java.arguments().size();
        Integer inC = c.variadic() ? c.parameters().size() : null;
        if (Objects.equals(java.firstVariadic(), inC)) {
            return Optional.empty();
        }
        int inJava = Objects.requireNonNullElse(java.firstVariadic(), passed);
        int first = Math.min(passed, Objects.requireNonNullElse(inC, passed));
        List<JavaSignature.Argument> disputed =
                new ArrayList<>(java.arguments().subList(Math.min(inJava, first), Math.max(inJava, first)));
        if (isFilledByVarargs(java, c.parameters().size())) {
            disputed.add(JavaSignature.Argument.UNKNOWN);
        }
        boolean breaks = new CallConventions(layouts).passesVariadicsOtherwise(disputed, java.style());
        return Optional.of(new Finding(
                null,
                breaks ? Finding.Grade.WRONG_CONVENTION : Finding.Grade.DIFFERS,
                (inC == null ? "C is not variadic" : "C is variadic after " + Words.count(inC, "argument"))
                        + (java.firstVariadic() == null
                                ? ", and Java passes all as fixed ones"
                                : ", and Java is variadic after " + Words.count(java.firstVariadic(), "argument"))
                        + (breaks
                                ? ", which this target passes in another way"
                                : ". That works on this target, but not on all")));
    }

    private List<Finding> ofResult(JavaSignature java, Signature prototype, boolean isUpcall) {
        JavaSignature.Argument result = java.result();
        Signature.Parameter c = prototype.result();
        if (result != null && c != null) {
            return of(new Passage(
                    result, java.style(), c, prototype, prototype.parameters().size(), isUpcall));
        }
        if (result != null && result.layout() != null) {
            return List.of(new Finding(
                    "result",
                    isUpcall ? Finding.Grade.DIFFERS : Finding.Grade.WRONG_KIND,
                    "Java has " + result.layout().typeName() + ", and C returns nothing"));
        }
        boolean inMemory = c != null && c.type() != null && new CallConventions(layouts).returnsInMemory(c.type());
        return c != null && (inMemory || isUpcall)
                ? List.of(new Finding(
                        "result",
                        Finding.Grade.WRONG_KIND,
                        "Java has void, and C has " + c.typeName()
                                + (inMemory ? ", which it writes through a hidden argument" : "")))
                : List.of();
    }

    /** The value itself, and if that is right, what it points to. */
    private List<Finding> of(Passage passage) {
        JavaLayout java = passage.java().layout();
        Signature.Parameter c = passage.c();
        if (java == null) {
            return List.of(passage.notChecked("its type is whatever the caller passes"));
        }
        if (c.type() == null) {
            return List.of(passage.notChecked("the headers do not define " + c.typeName()));
        }
        CPart part = new CPart(
                layouts,
                "",
                c.type(),
                c.typeName(),
                0,
                Sizes.bits(layouts.shapeOf(c.type()).size()),
                false);
        Optional<Finding> ofValue = java.isGroup() || part.isRecord()
                ? new ByValueRules(layouts).compare(passage, java, part)
                : new ScalarRules(layouts, namedTargets).compare(passage, java, part);
        return ofValue.map(finding -> finding.about(java.typeName(), java.size(), c.typeName(), part.size()))
                .or(() -> pointees.compare(passage).map(finding -> aboutPointees(finding, passage)))
                .map(List::of)
                .orElseGet(() -> ofCallback(passage));
    }

    private static Finding aboutPointees(Finding finding, Passage passage) {
        JavaLayout java = passage.java().pointee();
        Signature.Pointee c = passage.c().pointee();
        return finding.about(
                java == null ? 0 : java.element().size(), passage.c().typeName(), c == null ? 0 : c.size());
    }

    private List<Finding> ofCallback(Passage passage) {
        JavaSignature java = passage.java().callback();
        Signature c = passage.c().callback();
        if (java != null && passage.c().pointee() != null) {
            return List.of(passage.finding(Finding.Grade.WRONG_KIND, "a callback", ", which points to data"));
        }
        return java == null || c == null
                ? List.of()
                : compare(java, c, passage.javaGives()).stream()
                        .map(inner -> inner.withMember("the callback in " + passage.label()
                                + (inner.member() == null ? "" : ", " + inner.member())))
                        .toList();
    }
}

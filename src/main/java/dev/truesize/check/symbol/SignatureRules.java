package dev.truesize.check.symbol;

import static java.util.stream.Collectors.joining;

import dev.truesize.binding.CallConventions;
import dev.truesize.binding.JavaSignature;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.struct.CPart;
import dev.truesize.check.struct.LayoutMatcher;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.layout.Layouts;
import dev.truesize.model.CSyntax;
import dev.truesize.model.Signature;
import dev.truesize.model.Sizes;
import dev.truesize.report.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Judges what Java passes and takes back against a C prototype. */
record SignatureRules(Layouts layouts, List<dev.truesize.target.Target> namedTargets, PointeeRules pointees) {
    /** Where a value travels in a call. */
    private sealed interface Position {
        String label();
    }

    private record Argument(int index) implements Position {
        @Override
        public String label() {
            return "argument " + (index + 1);
        }
    }

    private record Result() implements Position {
        @Override
        public String label() {
            return "result";
        }
    }

    /** In an upcall it is C that passes the arguments, and that needs the result. */
    List<Finding> compare(JavaSignature java, Signature c, boolean isUpcall) {
        List<Finding> findings = new ArrayList<>();
        int passed = java.arguments().size();
        int fixed = c.parameters().size();
        if (c.prototyped()
                && (passed < fixed || (passed > fixed && !c.variadic()))
                && !isFilledByVarargs(java, fixed)) {
            findings.add(new Finding(
                    null,
                    Finding.Grade.WRONG_COUNT,
                    "Java has %s, and C has %s%s: (%s)"
                            .formatted(
                                    Words.count(passed, "argument"),
                                    c.variadic() ? "at least " : "",
                                    fixed,
                                    c.parameters().stream()
                                            .map(SignatureRules::declare)
                                            .collect(joining(", ")))));
        } else if (c.prototyped()) {
            for (int i = 0; i < Math.min(passed, fixed); i++) {
                findings.addAll(ofArgument(java.arguments().get(i), c, i, isUpcall));
            }
            ofVariadics(java, c).ifPresent(findings::add);
        } else if (passed > 0) {
            findings.add(new Finding("arguments", Finding.Grade.NOT_CHECKED, "C declares it without a prototype"));
        }
        ofResult(java.result(), c, isUpcall).ifPresent(findings::add);
        return findings;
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
        boolean breaks = new CallConventions(layouts).passesVariadicsOtherwise(disputed);
        return Optional.of(new Finding(
                null,
                breaks ? Finding.Grade.WRONG_CONVENTION : Finding.Grade.DIFFERS,
                (inC == null ? "C is not variadic" : "C is variadic after " + Words.count(inC, "argument"))
                        + (java.firstVariadic() == null
                                ? ", and Java passes all as fixed ones"
                                : ", and Java is after " + java.firstVariadic())
                        + (breaks
                                ? ", which this target passes in another way"
                                : ". That works on this target, but not on all")));
    }

    private List<Finding> ofArgument(JavaSignature.Argument java, Signature signature, int position, boolean isUpcall) {
        Argument argument = new Argument(position);
        Signature.Parameter c = signature.parameters().get(position);
        Optional<Finding> finding =
                ofPassed(argument, java, c, new CallConventions(layouts).zeroExtension(signature, position), !isUpcall);
        if (finding.isPresent() || java.callback() == null || c.callback() == null) {
            return finding.stream().toList();
        }
        return compare(java.callback(), c.callback(), !isUpcall).stream()
                .map(inner -> new Finding(
                        "the callback in " + argument.label() + (inner.member() == null ? "" : ", " + inner.member()),
                        inner.grade(),
                        inner.message()))
                .toList();
    }

    private Optional<Finding> ofResult(JavaSignature.@Nullable Argument result, Signature signature, boolean isUpcall) {
        Signature.Parameter c = signature.result();
        Position position = new Result();
        if (result != null && c != null) {
            return ofPassed(
                    position,
                    result,
                    c,
                    new CallConventions(layouts)
                            .zeroExtension(signature, signature.parameters().size()),
                    isUpcall);
        }
        JavaLayout java = result == null ? null : result.layout();
        if (java != null) {
            return Optional.of(new Finding(
                    position.label(),
                    isUpcall ? Finding.Grade.DIFFERS : Finding.Grade.WRONG_KIND,
                    "Java has " + java.typeName() + ", and C returns nothing"));
        }
        boolean inMemory = c != null && c.type() != null && new CallConventions(layouts).returnsInMemory(c.type());
        return c != null && (inMemory || isUpcall)
                ? Optional.of(new Finding(
                        position.label(),
                        Finding.Grade.WRONG_KIND,
                        "Java has void, and C has " + c.typeName()
                                + (inMemory ? ", which it writes through a hidden argument" : "")))
                : Optional.empty();
    }

    /** {@code extension} is the width to which the side that passes the value must zero-extend it. */
    private Optional<Finding> ofPassed(
            Position position,
            JavaSignature.Argument passed,
            Signature.Parameter c,
            OptionalInt extension,
            boolean javaGives) {
        String member = position.label();
        JavaLayout java = passed.layout();
        if (java == null) {
            return Optional.of(
                    new Finding(member, Finding.Grade.NOT_CHECKED, "its type is whatever the caller passes"));
        }
        boolean needsZeros = javaGives
                && extension.isPresent()
                && Set.of("byte", "short", "int", "long").contains(java.carrier());
        if (needsZeros && java.size() == extension.getAsInt()) {
            return Optional.empty();
        }
        return ofValue(position, java, c, javaGives)
                .or(() -> Optional.ofNullable(passed.pointee())
                        .flatMap(pointee -> pointees.compare(member, pointee, c, javaGives)))
                .or(() -> !needsZeros
                        ? Optional.empty()
                        : Optional.of(new Finding(
                                member,
                                Finding.Grade.DIFFERS,
                                "Java has %s, and C has %s: Java extends the sign where C may rely on zeros, so a value from %s up can arrive wrong. Pass %s"
                                        .formatted(
                                                java.typeName(),
                                                declare(c),
                                                1L << (Sizes.bits(java.size()) - 1),
                                                extension.getAsInt() == Long.BYTES ? "a long" : "an int"))));
    }

    private Optional<Finding> ofValue(Position position, JavaLayout java, Signature.Parameter c, boolean javaGives) {
        String member = position.label();
        if (c.type() == null) {
            return Optional.of(
                    new Finding(member, Finding.Grade.NOT_CHECKED, "the headers do not define " + c.typeName()));
        }
        long size = layouts.shapeOf(c.type()).size();
        CPart part = new CPart(layouts, "", c.type(), c.typeName(), 0, Sizes.bits(size), false);
        String both = "Java has %s, and C has %s".formatted(java.typeName(), declare(c));
        if (java.isGroup() || part.isRecord()) {
            return ofRecord(position, java, part, both);
        }
        JavaLayout.Kind kind = part.isArray() ? null : part.kind();
        if (kind == null || (kind == JavaLayout.Kind.FLOATING) != (java.kind() == JavaLayout.Kind.FLOATING)) {
            return Optional.of(new Finding(member, Finding.Grade.WRONG_KIND, both));
        }
        if (java.size() != size) {
            // JNA passes a boolean as an int whose lowest byte is enough.
            boolean works = javaGives && java.carrier().equals("boolean") && java.size() > size;
            return Optional.of(new Finding(
                    member,
                    works ? Finding.Grade.DIFFERS : Finding.Grade.WRONG_WIDTH,
                    "%s: %s against %s".formatted(both, Words.count(java.size(), "byte"), size)));
        }
        return java.kind() == kind || part.holdsPointerAsInteger()
                ? Optional.empty()
                : Optional.of(
                        new Finding(member, Finding.Grade.DIFFERS, both + ": an integer and a pointer, of one size"));
    }

    private Optional<Finding> ofRecord(Position position, JavaLayout java, CPart c, String both) {
        String member = position.label();
        if (java.isGroup() && c.isRecord()) {
            return LayoutMatcher.errorsOf(java, c).stream()
                    .findFirst()
                    .map(finding -> new Finding(
                            member,
                            finding.grade(),
                            c.typeName() + " by value: "
                                    + (finding.member() == null ? "" : finding.member() + ": ")
                                    + finding.message()));
        }
        boolean isResult = position instanceof Result;
        CallConventions conventions = new CallConventions(layouts);
        if (!isResult && java.kind() == JavaLayout.Kind.POINTER && conventions.passesByAddress(c.type())) {
            return Optional.of(
                    new Finding(member, Finding.Grade.DIFFERS, both + ", which this target passes by its address"));
        }
        // A small record of integers or pointers travels as one integer would.
        boolean alike = java.size() == c.size()
                && c.size() <= layouts.target().pointerSize()
                && !holdsFloat(java)
                && c.kind() != JavaLayout.Kind.FLOATING
                && c.within(0, c.size()).stream().noneMatch(part -> part.kind() == JavaLayout.Kind.FLOATING)
                && !(isResult && conventions.returnsInMemory(c.type()));
        return alike
                ? Optional.empty()
                : Optional.of(new Finding(member, Finding.Grade.WRONG_KIND, both + (c.isRecord() ? ", by value" : "")));
    }

    private static boolean holdsFloat(JavaLayout java) {
        return java.kind() == JavaLayout.Kind.FLOATING
                || java.members().stream().anyMatch(SignatureRules::holdsFloat);
    }

    static String declare(Signature.Parameter parameter) {
        return CSyntax.declare(parameter.typeName(), parameter.name());
    }
}

package dev.truesize.check.symbol;

import dev.truesize.binding.JavaSignature;
import dev.truesize.binding.LoadedBindings;
import dev.truesize.binding.SourceName;
import dev.truesize.check.finding.Check;
import dev.truesize.check.finding.Finding;
import dev.truesize.check.finding.Subject;
import dev.truesize.check.ledger.Ledger;
import dev.truesize.check.request.Pair;
import dev.truesize.check.struct.CTypes;
import dev.truesize.check.struct.Names;
import dev.truesize.evidence.Account;
import dev.truesize.input.MissingName;
import dev.truesize.model.Signature;
import dev.truesize.model.declared.Symbols;
import dev.truesize.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pairs downcalls with C functions by their symbols, and upcalls with the types of callbacks by their names. */
public final class CallChecks {
    /** These renamings choose between versions of a function that take and return the same types. */
    private static final Pattern KEEPS_TYPES =
            Pattern.compile("\\w+(\\$(UNIX2003|DARWIN_EXTSN|NOCANCEL|1050))+|__isoc(99|23)_\\w+");

    private static final Pattern DESCRIPTOR_WORD =
            Pattern.compile("(?i)[_$]*(?:function_?)?(?:desc(?:riptor)?|fd|signature)[_$]*$|^\\$FUNC$");

    private final CTypes c;
    private final SignatureRules rules;
    private final List<Pair> callbackPairs;
    private final Ledger ledger;
    private final Target target;
    private final Map<String, List<Symbols.CFunction>> bySymbol;
    private final Map<String, List<Symbols.CFunction>> byName;
    private final Names<Symbols.Callback> callbacks = new Names<>();

    public CallChecks(CTypes c, List<Pair> callbackPairs, List<Target> namedTargets, Ledger ledger) {
        Set<PointeeRules.Compared> compared = ledger.checks().stream()
                .filter(check -> check.subject() == Subject.LAYOUT
                        && check.target().equals(c.layouts().target()))
                .flatMap(check -> Stream.ofNullable(check.detail())
                        .map(detail -> new PointeeRules.Compared(detail.java(), check.cName())))
                .collect(Collectors.toSet());
        this.c = c;
        this.rules = new SignatureRules(c.layouts(), namedTargets, new PointeeRules(c, compared));
        this.callbackPairs = callbackPairs;
        this.ledger = ledger;
        this.target = c.layouts().target();
        this.bySymbol = c.symbols().functions().stream().collect(Collectors.groupingBy(Symbols.CFunction::symbol));
        this.byName = c.symbols().functions().stream().collect(Collectors.groupingBy(Symbols.CFunction::name));
        c.symbols().callbacks().forEach(callback -> callbacks.add(callback.name(), callback));
        c.symbols().functions().forEach(this::addCallbacksOf);
    }

    /** A callback also goes by its function and parameter, as jextract names one that had no typedef in its day. */
    private void addCallbacksOf(Symbols.CFunction function) {
        function.callbacks().forEach(callback -> callbacks.add(callback.name(), callback));
        for (Signature.Parameter parameter : function.signature().parameters()) {
            String name = function.name() + "_" + parameter.name();
            if (parameter.callback() != null
                    && !parameter.name().isEmpty()
                    && callbacks.exactly(name).isEmpty()) {
                callbacks.add(
                        name,
                        new Symbols.Callback(
                                name, parameter.callback(), Symbols.Callback.Origin.PARAMETER, function.location()));
            }
        }
    }

    public void compare(LoadedBindings.Call call) {
        if (call.signature() == null) {
            ledger.omit(Subject.FUNCTION, call.source(), target, String.valueOf(call.obstacle()));
        } else if (call.isThroughPointer()) {
            compareThroughPointer(call.source(), call.signature());
        } else if (call.symbols().isEmpty()) {
            compareUpcall(call.source(), call.signature());
        } else {
            compareDowncall(call, call.signature());
        }
    }

    private void compareDowncall(LoadedBindings.Call call, JavaSignature java) {
        for (String symbol : call.symbols()) {
            List<Symbols.CFunction> functions = bySymbol.getOrDefault(symbol, byName.getOrDefault(symbol, List.of()));
            for (Symbols.CFunction function : functions) {
                List<Finding> findings = new ArrayList<>(rules.compare(java, function.signature(), false));
                ErrorCodeReads.of(function.name(), java.style()).ifPresent(findings::add);
                if (!function.symbol().equals(symbol)) {
                    findings.add(new Finding(
                                    null,
                                    KEEPS_TYPES.matcher(function.symbol()).matches()
                                            ? Finding.Grade.DIFFERS
                                            : Finding.Grade.WRONG_SYMBOL,
                                    "Java looks up %s, and C code that calls it gets %s"
                                            .formatted(symbol, function.symbol()))
                            .about(symbol, function.symbol()));
                }
                ledger.add(Check.ofSymbol(
                        Subject.FUNCTION, target, call.source(), function.name(), function.location(), findings));
            }
            if (!functions.isEmpty()) {
                return;
            }
        }
        call.symbols().forEach(symbol -> c.noteMissing(MissingName.Kind.FUNCTION, symbol));
        ledger.omit(Subject.FUNCTION, call.source(), target, "the headers declare no function of its name");
    }

    /** A handle without a symbol is of the type that its class is named after, or the class around that one. */
    private void compareThroughPointer(String source, JavaSignature java) {
        String owner = SourceName.withoutPackage(SourceName.owner(source));
        named(owner)
                .or(() -> named(owner.replaceFirst("(?<=\\w)\\$.*", "")))
                .ifPresentOrElse(
                        callback -> ledger.add(Check.ofSymbol(
                                Subject.FUNCTION,
                                target,
                                source,
                                callback.name(),
                                callback.location(),
                                rules.compare(java, callback.signature(), false))),
                        () -> ledger.omit(
                                Subject.FUNCTION, source, target, "it is bound to no symbol while its class loads"));
    }

    private void compareUpcall(String source, JavaSignature java) {
        Optional<Pair> stated = callbackPairs.stream()
                .filter(pair -> SourceName.isMeantBy(source, pair.source()))
                .findFirst();
        if (stated.filter(pair -> !pair.holdsOn(target)).isPresent()) {
            return;
        }
        String member = DESCRIPTOR_WORD.matcher(SourceName.member(source)).replaceAll("");
        Optional<Symbols.Callback> type = stated.isPresent()
                ? callbacks.exactly(stated.get().cType())
                : member.isEmpty()
                        ? named(SourceName.withoutPackage(SourceName.owner(source)))
                                .or(() -> named(SourceName.simpleName(source)))
                        : named(member);
        type.ifPresentOrElse(
                callback -> ledger.add(Check.ofSymbol(
                        Subject.FUNCTION,
                        target,
                        source,
                        callback.name(),
                        callback.location(),
                        rules.compare(java, callback.signature(), true))),
                () -> ledger.omit(
                        Subject.FUNCTION.item(source),
                        target,
                        Account.Origin.namedIf(stated.isPresent()),
                        stated.map(pair -> "the headers have no function type " + pair.cType())
                                .orElse("no function type in C has its name; pair it with [[callback]]")));
    }

    /** {@code generate} adds {@code Callback} to a name that another class has. */
    private Optional<Symbols.Callback> named(String name) {
        return callbacks
                .find(name)
                .or(() -> callbacks.find(name + "_t"))
                .or(() -> callbacks.find(name.replaceFirst("Callback$", "")));
    }
}

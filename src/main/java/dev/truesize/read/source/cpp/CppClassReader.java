package dev.truesize.read.source.cpp;

import static dev.truesize.jextract.libclang.Index_h.CXCursor_Namespace;
import static java.util.Objects.requireNonNull;

import dev.truesize.input.Purpose;
import dev.truesize.model.CppNames;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Selection;
import dev.truesize.model.declared.TypeDetails;
import dev.truesize.model.declared.Unread;
import dev.truesize.read.binary.dwarf.DebugTypes;
import dev.truesize.read.binary.dwarf.Described;
import dev.truesize.read.source.attribute.AttributeReader;
import dev.truesize.read.source.guess.Guesses;
import dev.truesize.read.source.parser.Cursor;
import dev.truesize.read.source.parser.OwnFiles;
import dev.truesize.read.source.parser.Parser;
import dev.truesize.read.source.parser.Scopes;
import dev.truesize.read.source.parser.TranslationUnit;
import dev.truesize.read.source.type.FigureReader;
import dev.truesize.read.source.type.RecordFinder;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Clang;
import dev.truesize.toolchain.RecordDump;
import dev.truesize.toolchain.process.Child;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the C++ types that are more than plain data. Before LLVM 20, libclang cannot list the bases of a template's
 * instantiation, so clang compiles the file, and the classes come from its debug information.
 */
public final class CppClassReader {
    /** What {@code --type} may hold to name an instantiation. It goes into source, and must stay a type there. */
    private static final Pattern TEMPLATE_ID =
            Pattern.compile("(?:(?:struct|class|union) )?([\\w:]+<[\\w:<>,*&()\\[\\] -]*>(?:::\\w+)*)");

    private static final String INSTANCE = "truesize_instance_";

    private final Parser parser;
    private final Selection selection;
    private final OwnFiles own;
    private final Guesses guesses;
    private final AttributeReader attributes;
    private final FigureReader figures;
    private final TranslationUnit parsed;
    private final List<String> knownNames = new ArrayList<>();
    private final Purpose purpose;
    private @Nullable String failure;

    /** The enums that the members of the classes use. */
    private List<TypeDetails.Enumeration> usedEnums = List.of();

    /** A class, and the text that defines it. */
    private record Found(DebugTypes.Named named, @Nullable Cursor text) {}

    public CppClassReader(
            Parser parser,
            TranslationUnit parsed,
            Selection selection,
            Guesses guesses,
            AttributeReader attributes,
            FigureReader figures,
            Purpose purpose) {
        this.purpose = purpose;
        this.attributes = attributes;
        this.parser = parser;
        this.parsed = parsed;
        this.selection = selection;
        this.own = new OwnFiles(selection);
        this.guesses = guesses;
        this.figures = figures;
    }

    public List<String> knownNames() {
        return knownNames;
    }

    /** Replaces what libclang read only roughly, and adds the classes that it left, and the instantiations. */
    public Declarations complete(Declarations plain, List<RecordFinder.Pending> pending) {

        ClassDefinitions definitions = new ClassDefinitions(parsed, own, selection);
        if (pending.isEmpty() && !selection.reachesIncludes() && !definitions.hasOwnTemplate()) {
            return plain;
        }
        List<Found> found = describe(definitions, List.of());
        Set<Long> described = found.stream()
                .map(Found::text)
                .filter(Objects::nonNull)
                .map(Cursor::identity)
                .collect(Collectors.toSet());
        List<RecordFinder.Pending> missing = pending.stream()
                .filter(one -> !described.contains(one.definition().identity())
                        && (one.function() != null || one.names().getFirst().contains("<")))
                .toList();
        if (failure == null && !missing.isEmpty()) {
            List<Found> more = describe(definitions, missing);
            found = more.isEmpty() ? found : more;
        }
        Map<Long, Found> byText = new HashMap<>();
        found.stream()
                .filter(one -> one.text() != null)
                .forEach(one -> byText.putIfAbsent(requireNonNull(one.text()).identity(), one));

        IdentityHashMap<NamedRecord, NamedRecord> replaced = new IdentityHashMap<>();
        List<NamedRecord> records = new ArrayList<>();
        List<Unread> unread = new ArrayList<>();
        Set<String> locals = found.stream()
                .map(Found::named)
                .filter(named -> named.described().local())
                .map(named -> CppNames.simple(
                        Objects.toString(named.described().type().tag(), named.name())))
                .collect(Collectors.toSet());
        for (RecordFinder.Pending one : pending) {
            Found match = byText.get(one.definition().identity());
            if (one.rough() != null && match != null) {
                replaced.put(one.rough(), withType(one.rough(), match.named()));
            } else if (match != null) {
                records.add(record(match, one.names(), locals));
            } else if (one.rough() == null) {
                unread.add(new Unread.Type(
                        one.names(),
                        one.definition().location(),
                        Objects.toString(failure, "the compiler did not describe it")));
            }
        }
        found.stream()
                .filter(one -> isInstance(one) && isSelected(one))
                .forEach(one -> records.add(record(one, List.of(), locals)));
        plain.records().forEach(record -> records.add(replaced.getOrDefault(record, record)));
        if (found.isEmpty() && failure != null && (definitions.hasOwnTemplate() || selection.reachesIncludes())) {
            unread.add(new Unread.Files(
                    "the templates' instantiations",
                    new Location(parser.compilation().unit().name(), 0),
                    failure));
        }
        return plain.withRecords(inSourceOrder(records))
                .plus(unread, List.of())
                .withDetails(TypeDetails.ofSource(usedEnums, List.of(), List.of()));
    }

    private static boolean isInstance(Found found) {
        return found.text() == null
                ? found.named().name().contains("<")
                : found.text().isInTemplate();
    }

    private boolean isSelected(Found found) {
        List<String> names = record(found, List.of(), Set.of()).names();
        if (!selection.globs().isEmpty()) {
            knownNames.addAll(names);
        }
        return selection.takes(
                names,
                found.text() != null
                        ? own.declare(found.text())
                        : isOwn(found.named().described().path()));
    }

    private boolean isOwn(String path) {
        return !path.isEmpty()
                && (own.hold(path)
                        || Path.of(path)
                                .toAbsolutePath()
                                .normalize()
                                .equals(parser.compilation().unit().file()));
    }

    /** The record keeps its role. A {@code class} is also known as {@code struct}, which stored baselines call it. */
    private static NamedRecord withType(NamedRecord rough, DebugTypes.Named named) {
        NamedRecord record =
                rough.withType(rough.type().withInnermost(named.described().type()));
        return rough.name().equals("struct " + rough.record().tag())
                        && named.name().equals("class " + rough.record().tag())
                ? record.withName(named.name())
                        .withAliases(Stream.concat(rough.aliases().stream(), Stream.of(rough.name()))
                                .toList())
                : record;
    }

    private NamedRecord record(Found found, List<String> otherNames, Set<String> locals) {
        DebugTypes.Named named = found.named();
        Described described = named.described();
        String expression = named.name().replace("(anonymous namespace)::", "");
        // clang spells the arguments of an explicit specialisation as they are written, which may mean nothing outside.
        boolean isOwnInstance = found.text() != null && found.text().isInTemplate() && own.declare(found.text());
        boolean nameable = (!expression.contains("<")
                        || isOwnInstance
                        || named.aliases().stream().anyMatch(alias -> alias.startsWith(INSTANCE)))
                && !described.local()
                && !expression.contains(" at ")
                && Collections.disjoint(CppNames.tokens(expression), locals);
        List<String> aliases = new ArrayList<>(named.aliases().stream()
                .filter(alias -> !alias.startsWith(INSTANCE))
                .toList());
        named.aliases().stream()
                .filter(alias -> alias.startsWith(INSTANCE))
                .forEach(alias ->
                        aliases.add(selection.globs().get(Integer.parseInt(alias.substring(INSTANCE.length())))));
        aliases.addAll(otherNames);
        aliases.removeAll(Arrays.asList(named.name(), described.type().tag()));
        return new NamedRecord(
                named.name(),
                nameable ? expression : "",
                named.type(),
                aliases.stream().distinct().toList(),
                found.text() != null
                        ? found.text().location()
                        : new Location(parser.compilation().unit().displayName(described.path()), described.line()),
                NamedRecord.Role.CLASS,
                true,
                described.caveats());
    }

    /** Reports go by name, so a second class of one name gets a number. */
    private static List<NamedRecord> inSourceOrder(List<NamedRecord> records) {
        Map<String, Integer> uses = new HashMap<>();
        records.stream()
                .filter(record -> record.role() != NamedRecord.Role.CLASS)
                .forEach(record -> uses.put(record.name(), 1));
        return records.stream()
                .sorted(Comparator.comparing(NamedRecord::location))
                .map(record -> {
                    int count =
                            record.role() == NamedRecord.Role.CLASS ? uses.merge(record.name(), 1, Integer::sum) : 1;
                    return count == 1 ? record : record.withName(record.name() + " (" + count + ")");
                })
                .toList();
    }

    /** clang describes a specialisation only if it is used, and a type in a function only if that is compiled. */
    private List<Found> describe(ClassDefinitions definitions, List<RecordFinder.Pending> missing) {
        Path object = parser.toolchain().workspace().newFile("classes.o");
        String instances = instances(definitions);
        List<String> flags = Stream.of(
                        RecordDump.OF_EVERY_CLASS,
                        RecordDump.FLAGS,
                        Clang.OPEN_ACCESS,
                        missing.stream().anyMatch(one -> one.function() != null)
                                ? List.of("-femit-all-decls")
                                : List.<String>of())
                .flatMap(List::stream)
                .toList();
        Child.Result result = parser.compile(instances + uses(missing), flags, object);
        if (!result.succeeded()) {
            String complaint = result.complaint().replaceFirst("^.*?error: ", "");
            if (!instances.isEmpty()
                    && missing.isEmpty()
                    && parser.compile("", List.of("-fsyntax-only"), object).succeeded()) {
                throw new InputException(parser.compilation().unit().name()
                        + ": clang cannot instantiate what --type names: " + complaint);
            }
            failure = "clang cannot compile the file to describe it: " + complaint;
            return List.of();
        }
        Target target = parser.compilation().target();
        ClassRefiner refiner = new ClassRefiner(
                attributes,
                definitions,
                new DumpIndex(RecordDump.parse(result.output(), target.pointerSize())),
                guesses,
                figures,
                parser.compilation().isCpp20());
        DebugTypes types = new DebugTypes(target, refiner, purpose);
        types.addObject(object, path -> selection.reachesIncludes() || isOwn(path));
        figures.figures().putAll(types.figures());
        usedEnums = types.details().enums().stream()
                .map(TypeDetails.Enumeration::unlisted)
                .toList();
        return types.named().stream()
                .map(named -> new Found(named, refiner.textOf(named.described().type())))
                .toList();
    }

    /** A specialisation's arguments are spelled as its own namespace sees them. */
    private static String uses(List<RecordFinder.Pending> classes) {
        StringBuilder source = new StringBuilder();
        for (RecordFinder.Pending one : classes) {
            String use = "%s *truesize_use_%s;"
                    .formatted(
                            one.definition().type().spelling().replace("(anonymous namespace)::", ""), source.length());
            for (Cursor scope = one.definition().parent(); Scopes.holdsDeclarations(scope); scope = scope.parent()) {
                use = scope.is(CXCursor_Namespace())
                        ? "namespace " + (scope.name().contains("(") ? "" : scope.name()) + " { " + use + " }"
                        : use;
            }
            source.append(one.function() == null ? use + "\n" : "");
        }
        return source.toString();
    }

    /** Source that instantiates each template that {@code --type} names with its arguments. */
    private String instances(ClassDefinitions definitions) {
        StringBuilder source = new StringBuilder();
        for (int i = 0; i < selection.globs().size(); i++) {
            Matcher id = TEMPLATE_ID.matcher(selection.globs().get(i));
            if (id.matches()
                    && !id.group(1).matches(".*[<,] ?\\*.*")
                    && definitions.hasTemplate(
                            CppNames.simple(id.group(1).substring(0, id.group(1).indexOf('<'))))) {
                source.append("typedef %s %s%s; %2$s%3$s *%2$suse_%3$s[sizeof(%2$s%3$s) > 0];\n"
                        .formatted(id.group(1), INSTANCE, i));
            }
        }
        return source.toString();
    }
}

package dev.truesize.generate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.truesize.layout.Layouts;
import dev.truesize.layout.Prediction;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.Digest;
import dev.truesize.model.Field;
import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordIndex;
import dev.truesize.model.RecordType;
import dev.truesize.model.Symbols;
import dev.truesize.report.sheet.CaveatWords;
import dev.truesize.report.sheet.Sheet;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** Finds the records to write a class for, the nested ones too, and names the classes. */
public final class JavaGenerator {
    static final String SUPPORT = "NativeMember";
    static final String CALLS = "NativeCalls";
    /** A class of the package would hide these from the generated code, which uses them. */
    private static final List<String> TAKEN = List.of(
            SUPPORT,
            "String",
            "Object",
            "System",
            "Math",
            "Long",
            "Float",
            "Double",
            "Record",
            "Objects",
            "Locale",
            "BigInteger",
            "MemoryLayout",
            "MemorySegment",
            "ValueLayout",
            "GroupLayout",
            "StructLayout",
            "UnionLayout",
            "SegmentAllocator",
            "UnsupportedOperationException");

    private final String packageName;
    private final Digest digest = new Digest();
    private final Map<String, Map<Target, Variant>> types = new LinkedHashMap<>();
    private final Map<String, ClassName> classNames = new HashMap<>();
    private final IdentityHashMap<RecordType, ClassName> classOfRecord = new IdentityHashMap<>();
    private final Set<String> takenIgnoringCase =
            TAKEN.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toCollection(HashSet::new));

    /**
     * What to call things.
     *
     * @param className of the class for constants and functions, in any spelling
     * @param libraries where to look for the functions
     */
    public record Naming(String packageName, String className, List<String> libraries) {}

    /**
     * The result.
     *
     * @param sources the text of each file, by its path below the source root
     * @param leftOut why there is no Java for some names
     */
    public record Generated(Map<String, String> sources, Map<String, String> leftOut, List<String> notes) {}

    /** A type as it is on one target. */
    record Variant(NamedRecord record, Layouts layouts) {}

    private JavaGenerator(String packageName) {
        this.packageName = packageName;
    }

    public static Generated generate(List<Prediction> predictions, Naming naming) {
        String packageName = naming.packageName();
        if (!packageName.isEmpty() && !SourceVersion.isName(packageName)) {
            throw new InputException("'" + packageName + "' is not a Java package name");
        }
        if (predictions.stream()
                        .map(one -> PlatformChoice.key(one.target()))
                        .distinct()
                        .count()
                < predictions.size()) {
            throw new InputException(
                    "a JVM cannot tell Microsoft's rules from MinGW's, or Android from Linux; choose one of them for each architecture");
        }
        JavaGenerator generator = new JavaGenerator(packageName);
        SharedTypedefs typedefs = new SharedTypedefs(predictions);
        for (Prediction prediction : predictions) {
            List<NamedRecord> records =
                    prediction.listedRecords().stream().map(typedefs::renamed).toList();
            records.forEach(record -> generator.add(record, prediction.layouts()));
            records.forEach(record -> generator.addNested(record, record.record(), prediction.layouts()));
        }
        predictions.forEach(generator::addPassedByValue);
        return generator.write(predictions, naming);
    }

    /** The records' classes are named first, so that they keep their names whatever else is generated. */
    private Generated write(List<Prediction> predictions, Naming naming) {
        List<TypeSpec> classes = new ArrayList<>();
        types.forEach((name, variants) -> {
            RecordClass record = new RecordClass(requireNonNull(classNames.get(name)), variants, classOfRecord::get);
            List<ClassName> typedefs = variants.values().stream()
                    .flatMap(variant -> variant.record().aliases().stream())
                    .distinct()
                    .filter(alias -> variants.values().stream()
                            .allMatch(variant -> variant.record().aliases().contains(alias)))
                    .filter(alias ->
                            !takenIgnoringCase.contains(camelCase(alias).toLowerCase(Locale.ROOT)))
                    .limit(1)
                    .map(this::className)
                    .toList();
            classes.add(record.build(typedefs));
            typedefs.forEach(typedef -> classes.add(record.typedef(typedef)));
        });
        int ofRecords = classes.size();
        Stream.of(
                        CALLS,
                        "Arena",
                        "FunctionDescriptor",
                        "FunctionalInterface",
                        "MethodHandle",
                        "MethodType",
                        "SymbolLookup",
                        "Throwable",
                        "Function")
                .forEach(name -> takenIgnoringCase.add(name.toLowerCase(Locale.ROOT)));
        SymbolClasses symbols = new SymbolClasses(predictions, classOfRecord::get);
        symbols.library(() -> unique(camelCase(naming.className()), "Library"), naming.libraries())
                .ifPresent(classes::add);
        classes.addAll(symbols.callbacks(name -> unique(camelCase(name), "Callback")));
        if (classes.isEmpty()) {
            throw new InputException(
                    "nothing to generate: no struct, union, function or constant is defined here. --type, --symbol and --all reach included headers");
        }
        String folder = packageName.isEmpty() ? "" : packageName.replace('.', '/') + "/";
        Map<String, String> files = new TreeMap<>();
        classes.forEach(type -> files.put(
                folder + type.name() + ".java",
                JavaFile.builder(packageName, type)
                        .addFileComment("Generated by truesize. Do not edit.")
                        .indent("    ")
                        .skipJavaLangImports(true)
                        .build()
                        .toString()));
        for (String support : classes.size() > ofRecords ? List.of(SUPPORT, CALLS) : List.of(SUPPORT)) {
            files.put(
                    folder + support + ".java",
                    "// Generated by truesize. Do not edit.\n"
                            + (packageName.isEmpty() ? "" : "package " + packageName + ";\n") + "\n"
                            + Resources.text("generate/" + support + ".java"));
        }
        Map<String, String> leftOut = new TreeMap<>(symbols.leftOut());
        predictions.forEach(prediction -> prediction
                .declarations()
                .unread()
                .forEach(unread -> leftOut.put(unread.name() + " (" + unread.location() + ")", unread.reason())));
        return new Generated(
                files,
                leftOut,
                Stream.concat(
                                predictions.stream().flatMap(prediction -> hazards(prediction).stream()),
                                Sheet.notes(predictions).stream())
                        .toList());
    }

    /** The types that clang and GCC lay out in different ways. */
    static List<String> hazards(Prediction prediction) {
        return prediction.listedRecords().stream()
                .flatMap(record -> CaveatWords.hazard(record.name(), prediction.target(), record.caveats()).stream())
                .toList();
    }

    private void addPassedByValue(Prediction prediction) {
        Symbols symbols = prediction.declarations().symbols();
        Stream.concat(
                        symbols.functions().stream().map(Symbols.CFunction::signature),
                        symbols.callbacks().stream().map(Symbols.Callback::signature))
                .flatMap(signature -> PortableSignature.values(signature).stream())
                .forEach(value -> {
                    if (value.type() != null
                            && value.type().unaliased() instanceof RecordType record
                            && !classOfRecord.containsKey(record)) {
                        NamedRecord named = NamedRecord.of(
                                record.tag() != null
                                        ? CSyntax.spell(record)
                                        : value.typeName().replace("const ", ""),
                                record,
                                new Location("", 0));
                        add(named, prediction.layouts());
                        classOfRecord.putIfAbsent(record, classNames.get(named.name()));
                        addNested(named, record, prediction.layouts());
                    }
                });
    }

    private void add(NamedRecord record, Layouts layouts) {
        Variant known = types.computeIfAbsent(record.name(), _ -> new LinkedHashMap<>())
                .putIfAbsent(layouts.target(), new Variant(record, layouts));
        if (known == null) {
            classOfRecord.putIfAbsent(record.record(), classNames.computeIfAbsent(record.name(), this::className));
        } else if (!digest.ofType(known.record().record()).equals(digest.ofType(record.record()))) {
            throw RecordIndex.ambiguous(record.name(), List.of(known.record(), record));
        }
    }

    private void addNested(NamedRecord owner, RecordType record, Layouts layouts) {
        for (Field field : record.fields()) {
            if (field.type().innermost() instanceof RecordType inner && !classOfRecord.containsKey(inner)) {
                NamedRecord nested = field.isAnonymousMember()
                        ? owner
                        : NamedRecord.of(nameOf(field, inner, owner), inner, owner.location());
                if (!field.isAnonymousMember()) {
                    add(nested, layouts);
                }
                addNested(nested, inner, layouts);
            }
        }
    }

    private static String nameOf(Field field, RecordType inner, NamedRecord owner) {
        String name = owner.name() + "." + field.label();
        for (CType type = field.type(); !(type instanceof RecordType); ) {
            name = type instanceof CType.Alias alias && alias.target() instanceof RecordType
                    ? alias.name()
                    : name + (type instanceof CType.ArrayOf ? "[0]" : "");
            type = type instanceof CType.Alias alias ? alias.target() : ((CType.ArrayOf) type).element();
        }
        return inner.tag() == null ? name : CSyntax.spell(inner);
    }

    /** Names must differ in more than letter case, which a Mac's file system ignores. */
    private ClassName className(String cName) {
        return unique(camelCase(cName), "Struct");
    }

    private static String camelCase(String cName) {
        String camel = Arrays.stream(cName.replaceFirst("^(struct|union) ", "")
                        .replace("[0]", "")
                        .split("[^\\p{L}\\p{N}]+"))
                .filter(word -> !word.isEmpty())
                .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
                .collect(joining());
        return SourceVersion.isIdentifier(camel) ? camel : "Struct" + camel;
    }

    private ClassName unique(String wanted, String suffix) {
        String name = wanted;
        for (int number = 1; !takenIgnoringCase.add(name.toLowerCase(Locale.ROOT)); number++) {
            name = wanted + suffix + (number == 1 ? "" : number);
        }
        return ClassName.get(packageName, name);
    }
}

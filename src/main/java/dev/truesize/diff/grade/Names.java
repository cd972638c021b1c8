package dev.truesize.diff.grade;

import dev.truesize.model.CppNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The ways in which one name can be written by two compilers, or in two languages. */
public final class Names {
    private static final String TYPEOF = "typeof(";
    private static final Set<String> RESERVED = Set.of("pad", "padding", "filler", "dummy", "spare", "rsvd", "resv");
    private static final List<String> RESERVED_ENDINGS = List.of("reserved", "unused");

    /** The words that make a flag or a count of a name such as {@code bytes_reserved}. */
    private static final Set<String> OF_DATA = words("is has was n nr num count total max min size bytes pages");

    private static final Pattern WORD = Pattern.compile("\\p{Lu}+(?!\\p{Ll})|\\p{Lu}?[\\p{Ll}\\p{Lo}]+");

    /** Rust's standard crates, and those that its backtraces and hash maps bring into every program. */
    private static final Set<String> RUST_LIBRARY = words("""
            addr2line adler adler2 alloc compiler_builtins core gimli hashbrown memchr miniz_oxide object panic_abort
            panic_unwind rustc_demangle std std_detect unwind""");

    /** The first element of the path of each of Go's standard packages. */
    private static final Set<String> GO_LIBRARY = words("""
            archive bufio bytes cmp compress container context crypto database debug embed encoding errors expvar flag fmt
            go hash html image index internal io iter log maps math mime net os path plugin reflect regexp runtime slices
            sort strconv strings structs sync syscall testing text time unicode unique unsafe vendor weak""");

    private Names() {}

    /** Without Rust's modules, Go's package or Swift's module. */
    public static String unqualified(String name) {
        String own = CppNames.unqualified(name);
        return own.contains("<") || own.contains("[") || own.contains("{")
                ? own
                : own.substring(own.lastIndexOf('.') + 1);
    }

    /** From the first {@code <} on; empty for a type that is no instance of a template, and lies in none. */
    public static String templateArguments(String name) {
        return name.contains("<") ? compilerNeutral(name.substring(name.indexOf('<'))) + ">" : "";
    }

    public static boolean isUnnamedEnum(String key) {
        return key.startsWith("enum {");
    }

    /** The same for source's {@code typeof(handle[0])} and a binary's <code>{handle}</code>, a record with no name. */
    static String byPlace(String name) {
        return name.startsWith(TYPEOF)
                ? "{" + name.substring(TYPEOF.length(), name.length() - 1).replace("[0]", "") + "}"
                : name;
    }

    /** The same for {@code sensor_id}, {@code sensorId} and {@code SensorID}. */
    static String folded(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }

    /** The same for {@code reading_t}, {@code reading::Reading} and {@code main.Reading}. */
    static String foldedType(String name) {
        String own = unqualified(name);
        return folded(own.endsWith("_t") ? own.substring(0, own.length() - 2) : own);
    }

    /** A program holds thousands of its library's types, many with names as common as {@code State} or {@code Header}. */
    static boolean isOfRustsOrGosLibrary(String name) {
        String first = name.split("[:./]", 2)[0];
        return first.length() < name.length()
                && (name.startsWith("::", first.length()) ? RUST_LIBRARY : GO_LIBRARY).contains(first);
    }

    /** The same for GCC's {@code vector<long unsigned int>} and clang's {@code vector<unsigned long>}. */
    static String compilerNeutral(String name) {
        if (!name.contains("<")) {
            return name;
        }
        List<String> arguments = new ArrayList<>();
        for (String argument : name.split("[<>,]", -1)) {
            List<String> words = new ArrayList<>(CppNames.tokens(argument));
            if (words.contains("long") || words.contains("short")) {
                words.remove("int");
            }
            arguments.add(String.join(" ", words.stream().sorted().toList()));
        }
        return String.join(",", arguments);
    }

    /**
     * Whether a member's name says that it only keeps room, as {@code reserved2}, {@code dwReserved}, {@code _pad} and Go's
     * {@code _} do. {@code preserved}, {@code is_reserved} and a matrix's {@code _11} do not.
     */
    static boolean isReserved(String path) {
        String name = path.substring(path.lastIndexOf('.') + 1);
        List<String> words =
                WORD.matcher(name).results().map(word -> folded(word.group())).toList();
        return switch (words.size()) {
            case 0 -> folded(name).isEmpty();
            case 1 -> RESERVED.contains(words.getFirst()) || RESERVED_ENDINGS.contains(words.getFirst());
            default ->
                RESERVED_ENDINGS.contains(words.getLast()) && words.stream().noneMatch(OF_DATA::contains);
        };
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }
}

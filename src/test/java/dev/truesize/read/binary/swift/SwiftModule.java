package dev.truesize.read.binary.swift;

import dev.truesize.model.Sizes;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.toolchain.process.Host;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Swift's metadata for a module, written in assembly as its ABI lays it out, since the tests have no Swift compiler.
 *
 * <p>A member is {@code name:MANGLED}, or a bare name for a case with no payload. In a mangled name, {@code {Name}} is a
 * direct reference to a type of the module, and {@code {$sSymbol}} one through a pointer to another image.
 */
public final class SwiftModule {
    static final int GENERIC = 0x80;
    static final int AT_RUN_TIME = 1 << 16;

    private static final Pattern PIECE = Pattern.compile("\\{([^}]+)}|[^{]+");

    private final String name;
    private final StringBuilder descriptors = new StringBuilder();
    private final StringBuilder strings = new StringBuilder();
    private final StringBuilder data = new StringBuilder();
    private final StringBuilder types = new StringBuilder();
    private final StringBuilder protocols = new StringBuilder();
    private final StringBuilder classList = new StringBuilder();
    private int labels;

    public SwiftModule(String name) {
        this.name = name;
        descriptors.append("_module: .long 0, 0, %s\n".formatted(string(name)));
    }

    public SwiftModule struct(String type, String... properties) {
        return struct(type, 0, properties);
    }

    SwiftModule struct(String type, int flags, String... properties) {
        return declare(type, 0x51 | flags, properties, properties.length + ", 2");
    }

    /** The cases with a payload come first. A name that starts with {@code *} is of an indirect case. */
    public SwiftModule enumeration(String type, String... cases) {
        return enumeration(type, 0, cases);
    }

    SwiftModule enumeration(String type, int flags, String... cases) {
        long payloads = Stream.of(cases).filter(one -> one.contains(":")).count();
        long sizeIsKept = flags != 0 && payloads > 1 ? 3 << 24 : 0;
        return declare(type, 0x52 | flags, cases, (payloads | sizeIsKept) + ", " + (cases.length - payloads));
    }

    /** {@code superclass} is mangled, and empty for a root class. */
    SwiftModule type(String type, int flags, String superclass, String... properties) {
        return declare(
                type,
                0x50 | flags,
                properties,
                "%s, 2, 0, 0, %s, 10".formatted(superclass.isEmpty() ? "0" : mangled(superclass), properties.length));
    }

    SwiftModule protocol(String type, boolean classBound) {
        descriptors.append(
                "_%s: .long %s, _module - ., %s, 0, 0, 0\n".formatted(type, classBound ? 0x43 : 0x10043, string(type)));
        protocols.append("_record%1$s: .long _%1$s - .\n".formatted(type));
        return this;
    }

    /** Adds the metadata of a struct or an enum, with its value witness table. */
    SwiftModule stored(String type, int size, int align, int extraInhabitants, int... offsets) {
        data.append("""
            .p2align 3
            _witnesses%1$s: .quad 0, 0, 0, 0, 0, 0, 0, 0, %2$s, %3$s
            .long %4$s, %5$s
            .quad _witnesses%1$s, 0x200, _%1$s
            .long %6$s0
            """.formatted(type, size, Sizes.alignUp(size, align), align - 1, extraInhabitants, list(offsets)));
        return this;
    }

    /** Adds the metadata of a class with no Objective-C ancestor, and its entry in the class list. */
    SwiftModule storedClass(String type, int size, int... offsets) {
        data.append("""
            .p2align 3
            _ro%1$s: .long 2, 16, %2$s, 0
            .quad 0, _name%1$s, 0, 0, 0, 0, 0
            _class%1$s: .quad _class%1$s, 0, 0, 0, _ro%1$s + 2
            .long 2, 0, %2$s, 7, 0, 0
            .quad _%1$s, 0, %3$s0
            """.formatted(type, size, list(offsets)));
        strings.append(
                "_name%1$s: .asciz \"_TtC%2$s%3$s%4$s%1$s\"\n".formatted(type, name.length(), name, type.length()));
        classList.append(".quad _class%s\n".formatted(type));
        return this;
    }

    String assembly() {
        return Stream.of(
                        section("__TEXT,__const", descriptors),
                        section("__TEXT,__swift5_typeref", strings),
                        section("__DATA,__const", data),
                        section("__TEXT,__swift5_types", types),
                        section("__TEXT,__swift5_protos", protocols),
                        section("__DATA,__objc_classlist", classList))
                .collect(Collectors.joining());
    }

    public Path link(Path folder) {
        return build(assembly(), folder.resolve(name), Targets.ARM64_MACOS, "-fixup_chains");
    }

    /** {@code kind} is {@code -c}, or the linker's flag for the encoding of pointers. */
    static Path build(String assembly, Path output, Target target, String kind) {
        List<String> flags = kind.equals("-c")
                ? List.of("-c")
                : List.of(
                        "-dynamiclib",
                        "-nostdlib",
                        "-Wl,-undefined,dynamic_lookup," + kind,
                        Host.current().isMac() ? "-lSystem" : "-fuse-ld=lld",
                        "-mmacosx-version-min=13");
        Tools.clang(target, "-w", flags, Tools.write(Path.of(output + ".s"), assembly), "-o", output);
        return output;
    }

    private SwiftModule declare(String type, int flags, String[] members, String rest) {
        descriptors.append("""
            _%1$s: .long %2$s, _module - ., %3$s, 0, _fields%1$s - ., %4$s
            _fields%1$s: .long 0, 0, 12 << 16, %5$s
            """.formatted(type, flags, string(type), rest, members.length));
        for (String member : members) {
            String[] parts = member.split(":", 2);
            descriptors.append(".long %s, %s, %s\n"
                    .formatted(
                            member.startsWith("*") ? 1 : 2,
                            parts.length > 1 ? mangled(parts[1]) : "0",
                            string(parts[0].replace("*", ""))));
        }
        types.append("_record%1$s: .long _%1$s - .\n".formatted(type));
        return this;
    }

    /** Returns a relative pointer to the name. */
    private String mangled(String text) {
        String label = "_text" + labels++;
        strings.append(label).append(":\n");
        PIECE.matcher(text).results().forEach(piece -> {
            String reference = piece.group(1);
            if (reference == null) {
                strings.append(".ascii \"%s\"\n".formatted(piece.group()));
            } else if (reference.startsWith("$")) {
                data.append(".p2align 3\n_slot%s: .quad \"_%s\"\n".formatted(labels, reference));
                strings.append(".byte 2\n.long _slot%s - .\n".formatted(labels++));
            } else {
                strings.append(".byte 1\n.long _%s - .\n".formatted(reference));
            }
        });
        strings.append(".byte 0\n");
        return label + " - .";
    }

    private String string(String text) {
        strings.append("_text%s: .asciz \"%s\"\n".formatted(labels, text));
        return "_text" + labels++ + " - .";
    }

    private static String list(int[] numbers) {
        return IntStream.of(numbers).mapToObj(number -> number + ", ").collect(Collectors.joining());
    }

    private static String section(String section, StringBuilder content) {
        return content.isEmpty() ? "" : ".section %s,regular,no_dead_strip\n.p2align 3\n%s".formatted(section, content);
    }
}

package dev.truesize.generate;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truesize.layout.Layouts;
import dev.truesize.model.CSyntax;
import dev.truesize.model.CType;
import dev.truesize.model.Field;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.Scalar;
import dev.truesize.target.Abi;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import dev.truesize.verify.random.RandomRecords;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("restricted")
class GenerateTest {
    private static final String SIXTY_FOUR_BIT =
            "arm64-macos,x86_64-macos,arm64-ios,arm64-linux,x86_64-linux,x86_64-windows,arm64-windows";

    @TempDir
    Path folder;

    private Path generate(Path header, String targets) {
        Truesize.run("generate", header, "--target", targets, "--package", "made", "--output", folder.resolve("src"))
                .exits(0);
        return Tools.javac(folder.resolve("src"));
    }

    @Test
    void cAndJavaReadWhatTheOtherWrote() throws Throwable {
        // With no long wider than 32 bits in a bit-field, the same records are valid on every 64-bit target.
        String source = Tools.cases(".h").stream().map(Tools::read).collect(joining())
                + new RandomRecords(5, Targets.X86_64_WINDOWS, Tools.dialect()).source(500);
        Path header = Tools.write(folder.resolve("records.h"), source);
        Path classes = generate(header, SIXTY_FOUR_BIT);
        Truesize.Run checked = Truesize.run(
                        "check",
                        header,
                        "--classpath",
                        classes,
                        "--target",
                        SIXTY_FOUR_BIT,
                        "--strict",
                        "--format",
                        "json")
                .exits(0);
        assertThat(checked.json().getAsJsonArray("findings")).isEmpty();
        assertThat(checked.json().getAsJsonArray("unpaired")).isEmpty();

        Layouts layouts = new Layouts(Abi.of(Tools.HOST));
        List<Access> accesses = Tools.declarations(source, Tools.HOST).records().stream()
                .filter(record -> record.role() != NamedRecord.Role.REALIGNED_TYPEDEF)
                .flatMap(record -> layouts.namedMembers(layouts.of(record)).stream()
                        .filter(member -> member.bitSize() > 0 || member.field().isFlexibleArray())
                        .map(member -> new Access(record, member.field())))
                .toList();
        assertThat(accesses).hasSizeGreaterThan(2000);
        Map<String, String> classOfType = Truesize.objects(checked.json(), "layouts").stream()
                .collect(Collectors.toMap(
                        one -> one.get("type").getAsString(),
                        one -> one.get("layout").getAsString().replace("#LAYOUT", ""),
                        (first, _) -> first));
        Path library = folder.resolve("access.so");
        Tools.clang(
                Tools.HOST,
                "-w",
                "-shared",
                "-fPIC",
                Tools.write(
                        folder.resolve("access.c"),
                        source + "long long touch(int which, void *p, int write, long long v) { switch (which) {\n"
                                + IntStream.range(0, accesses.size())
                                        .mapToObj(i -> "case " + i + ": "
                                                + accesses.get(i).inC() + "\n")
                                        .collect(joining())
                                + "} return 0; }"),
                "-o",
                library);
        try (URLClassLoader loader =
                        new URLClassLoader(new URL[] {classes.toUri().toURL()});
                Arena arena = Arena.ofConfined()) {
            MethodHandle touch = Linker.nativeLinker()
                    .downcallHandle(
                            SymbolLookup.libraryLookup(library, arena).findOrThrow("touch"),
                            FunctionDescriptor.of(JAVA_LONG, JAVA_INT, ADDRESS, JAVA_INT, JAVA_LONG));
            Random random = new Random(5);
            for (int i = 0; i < accesses.size(); i++) {
                roundTrip(
                        accesses.get(i),
                        loader.loadClass(
                                classOfType.get(accesses.get(i).record().name())),
                        MethodHandles.insertArguments(touch, 0, i),
                        random.nextLong());
            }
        }
    }

    /** One member; of an array, its last element. */
    private record Access(NamedRecord record, Field field) {
        CType value() {
            return field.type().innermost() instanceof CType.Atomic atomic
                    ? atomic.value().unaliased()
                    : field.type().innermost();
        }

        String inC() {
            StringBuilder member = new StringBuilder("((" + record.typeExpression() + " *)p)->" + field.name());
            for (CType type = field.type().unaliased();
                    type instanceof CType.ArrayOf array;
                    type = array.element().unaliased()) {
                member.append('[')
                        .append(array.flexible() ? 2 : array.length() - 1)
                        .append(']');
            }
            String place = field.type().innermost() instanceof CType.Atomic && isValue()
                    ? "*(" + CSyntax.spell(value()) + " *)&" + member
                    : member.toString();
            return !isValue()
                    ? "return (char *)&" + place + " - (char *)p;"
                    : "if (write) %s = %s v; return (long long)%1$s;"
                            .formatted(place, value() instanceof CType.Pointer ? "(void *)" : "");
        }

        boolean isValue() {
            return value() instanceof Scalar scalar
                    ? scalar != Scalar.LONG_DOUBLE
                    : value() instanceof CType.Pointer
                            || value() instanceof CType.EnumType
                            || value() instanceof CType.BitInt;
        }

        Long index() {
            long count = 1;
            for (CType type = field.type().unaliased();
                    type instanceof CType.ArrayOf array;
                    type = array.element().unaliased()) {
                count *= array.flexible() ? 3 : array.length();
            }
            return field.type().unaliased() instanceof CType.ArrayOf ? count - 1 : null;
        }
    }

    private static void roundTrip(Access access, Class<?> generated, MethodHandle touch, long random) throws Throwable {
        String what = access.record().name() + "." + access.field().name();
        try (Arena arena = Arena.ofConfined()) {
            long size = ((MemoryLayout) generated.getField("LAYOUT").get(null)).byteSize() + 64;
            MemorySegment byC = arena.allocate(size, 64).fill((byte) 0x5a);
            MemorySegment byJava = arena.allocate(size, 64).fill((byte) 0x5a);
            Map<Integer, Method> accessors = Arrays.stream(generated.getMethods())
                    .filter(method -> method.getName().equals(access.field().name()))
                    .collect(Collectors.toMap(Method::getParameterCount, method -> method));
            List<Object> index = Stream.<Object>ofNullable(access.index()).toList();
            boolean floating = access.value() instanceof Scalar scalar && scalar.kind() == Scalar.Kind.FLOATING;
            long written = (long) touch.invokeExact(byC, 1, floating ? random >> 44 : random);
            Object read = accessors
                    .get(1 + index.size())
                    .invoke(null, Stream.concat(Stream.of(byC), index.stream()).toArray());
            if (!access.isValue()) {
                assertThat(((MemorySegment) read).address() - byC.address())
                        .as(what)
                        .isEqualTo(written);
                return;
            }
            long seen = read instanceof MemorySegment pointer
                    ? pointer.address()
                    : read instanceof Boolean flag ? (flag ? 1 : 0) : ((Number) read).longValue();
            int spare = read instanceof Byte ? 56 : read instanceof Short ? 48 : read instanceof Integer ? 32 : 0;
            assertThat(seen).as(what).isEqualTo(written << spare >> spare);
            accessors
                    .get(2 + index.size())
                    .invoke(
                            null,
                            Stream.of(List.of(byJava), index, List.of(read))
                                    .flatMap(List::stream)
                                    .toArray());
            assertThat((long) touch.invokeExact(byJava, 0, 0L)).as(what).isEqualTo(written);
            assertThat(access.value() instanceof CType.BitInt || byJava.mismatch(byC) == -1)
                    .as("%s leaves its neighbours alone", what)
                    .isTrue();
        }
    }

    @Test
    void aTypedefWhoseTagDiffersIsOneClass() {
        Path header = Tools.write(folder.resolve("a.h"), """
            #ifdef __APPLE__
            typedef struct __info { int number; } info_t;
            #else
            typedef struct { long code; int number; } info_t;
            #endif
            struct event { info_t info; };
            """);
        assertThat(generate(header, "arm64-macos,x86_64-linux")
                        .resolve("made")
                        .toFile()
                        .list())
                .filteredOn(name -> name.startsWith("Info"))
                .containsExactly("InfoT.class");
    }

    @Test
    void awkwardNamesCompileAndAnotherPlatformIsRefused() throws Exception {
        Path header = Tools.write(folder.resolve("a.h"), """
            struct string { int class, new, record, allocate, LAYOUT, $cash, yield, _; char größe; };
            struct String { struct string value; union { int index; float f; };
            #ifdef _WIN32
                void *handle;
            #endif
            };
            typedef struct { long wait; } object;
            """);
        try (URLClassLoader loader = new URLClassLoader(new URL[] {
            generate(header, "armv7-linux,x86_64-windows").toUri().toURL()
        })) {
            assertThatThrownBy(() -> Class.forName("made.ObjectStruct", true, loader))
                    .cause()
                    .isInstanceOf(UnsupportedOperationException.class)
                    .hasMessageContaining(
                            "object was generated for armv7-linux, x86_64-windows, but this JVM runs on " + Tools.HOST);
        }
    }
}

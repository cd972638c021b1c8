package dev.truesize.read.project.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.toolchain.process.Child;
import dev.truesize.toolchain.process.Host;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the tables of flags to the compilers. */
class FlagTableTest {
    /** It only tells inline assembly whether it may describe stack frames. Debug and unwind flags set it. */
    private static final String CFI_MACRO = "__GCC_HAVE_DWARF2_CFI_ASM";

    /** Each figure is a template's argument, which the compiler prints as it refuses the incomplete type. */
    private static final String LAYOUTS = """
            enum small { one };
            struct mixed { char c; double d; char e; long long l; long double x; };
            struct bits { char c; int a : 3; short b : 9; int : 0; char d; };
            struct base { virtual ~base(); char c; };
            struct empty {};
            struct derived : empty, virtual base { char d; };
            typedef float wide __attribute__((vector_size(32)));
            template <unsigned long long...> struct figures;
            figures<sizeof(small), sizeof(wchar_t), sizeof(long), sizeof(mixed), alignof(mixed), sizeof(bits), alignof(bits),
                    sizeof(derived), alignof(wide), sizeof(int derived::*), sizeof(void (derived::*)()), (char)-1 < 0> all;
            """;

    /** These ask for another kind of output than the test reads, or for a file that is not there. */
    private static final Set<String> UNTESTABLE = Set.of("-o", "-emit-pch", "--driver-mode=", "-Yc", "-Yu");

    @TempDir
    Path folder;

    private final Map<List<String>, Optional<Set<String>>> plain = new HashMap<>();

    @Test
    void aSampleOfTheHarmlessFlagsChangesNoMacroAndNoLayout() {
        List<List<String>> flags = new ArrayList<>(harmless(FlagTable.COMMON));
        Collections.shuffle(flags, new Random(1));

        assertHarmless(flags.subList(0, 12), List.of(clang()));
    }

    @Test
    @Tag("thorough")
    void noHarmlessFlagChangesAMacroOrALayout() {
        Tools.needLinux();
        assertHarmless(
                harmless(FlagTable.COMMON),
                List.of(List.of(Tools.program("g++").toString()), clang(), clang("--target=arm64-apple-macos11")));
    }

    @Test
    @Tag("thorough")
    void norDoesOneOfClangCl() {
        assertHarmless(
                harmless(FlagTable.MICROSOFT), List.of(clang("--driver-mode=cl", "--target=x86_64-windows-msvc")));
    }

    @Test
    void theTestSeesAFlagThatIsNotHarmless() {
        assertThat(changes(clang(), List.of("-ffast-math")).orElseThrow()).contains("#define __FAST_MATH__ 1");
        assertThat(changes(clang(), List.of("-fpack-struct=2")).orElseThrow()).isNotEmpty();
    }

    @Test
    void everySynonymLeadsToFlagsThatAreFollowed() {
        for (FlagTable table : List.of(FlagTable.COMMON, FlagTable.GCC, FlagTable.MICROSOFT)) {
            for (FlagTable.Rule rule : table.rules()) {
                if (!Set.of("harmless", "unfollowed").contains(rule.section())) {
                    assertThat(table.take(new ArrayDeque<>(words(rule))))
                            .as(rule.option())
                            .isNotEmpty()
                            .allMatch(Flag.Followed.class::isInstance);
                }
            }
        }
    }

    @Test
    @Tag("thorough")
    void clangTakesEveryFlagThatItIsGivenOnAnyTarget() {
        assertThat(FlagTable.COMMON.rules().stream()
                        .filter(rule -> rule.section().equals("any_target"))
                        .map(FlagTableTest::words))
                .allMatch(flag -> Stream.of("c", "c++")
                        .anyMatch(language -> run(clang(), flag, "-fsyntax-only", "-x", language, empty())
                                .succeeded()));
    }

    private void assertHarmless(List<List<String>> flags, List<List<String>> compilers) {
        Map<String, Set<String>> changed = new HashMap<>();
        int taken = 0;
        for (List<String> flag : flags) {
            boolean isTaken = false;
            for (List<String> compiler : compilers) {
                Optional<Set<String>> changes = changes(compiler, flag);
                changes.filter(lines -> !lines.isEmpty()).ifPresent(lines -> changed.put(compiler + " " + flag, lines));
                isTaken |= changes.isPresent();
            }
            taken += isTaken ? 1 : 0;
        }
        assertThat(changed).isEmpty();
        assertThat(taken).as("flags that some compiler takes").isGreaterThan(flags.size() / 2);
    }

    /** The macros and figures that differ with the flag; empty if the compiler refuses it. */
    private Optional<Set<String>> changes(List<String> compiler, List<String> flag) {
        Set<String> without =
                plain.computeIfAbsent(compiler, _ -> facts(compiler, List.of())).orElseThrow();
        return facts(compiler, flag)
                .map(with -> Stream.concat(with.stream(), without.stream())
                        .filter(line -> !with.contains(line) || !without.contains(line))
                        .collect(Collectors.toCollection(TreeSet::new)));
    }

    private Optional<Set<String>> facts(List<String> compiler, List<String> flag) {
        boolean isCl = compiler.contains("--driver-mode=cl");
        Path source = Tools.write(folder.resolve("layouts.cpp"), LAYOUTS);
        List<Object> input = isCl ? List.of("--", source) : List.of("-std=c++17", source);
        Child.Result macros = run(compiler, flag, isCl ? List.of("-Xclang", "-dM") : "-dM", "-E", input);
        if (!macros.succeeded() || !macros.output().contains("#define")) {
            return Optional.empty();
        }
        String errors = run(compiler, flag, "-fsyntax-only", input).errors();
        int start = errors.indexOf("figures<");
        return Optional.of(Stream.concat(
                        macros.output().lines().filter(line -> line.startsWith("#define") && !line.contains(CFI_MACRO)),
                        Stream.of(start < 0 ? errors : errors.substring(start, errors.indexOf('>', start))))
                .collect(Collectors.toSet()));
    }

    /** Some flags write files into the current folder. */
    private Child.Result run(Object... command) {
        return Tools.exec(Host.current(), "sh", "-c", "cd \"$0\" && exec \"$@\"", folder, List.of(command));
    }

    private Path empty() {
        return Tools.write(folder.resolve("empty"), "");
    }

    private static List<String> clang(String... flags) {
        return Stream.concat(Stream.of(Tools.clang().executable().toString()), Stream.of(flags))
                .toList();
    }

    private static List<List<String>> harmless(FlagTable table) {
        return table.rules().stream()
                .filter(rule -> rule.section().equals("harmless") && !UNTESTABLE.contains(rule.option()))
                .map(FlagTableTest::words)
                .toList();
    }

    private static List<String> words(FlagTable.Rule rule) {
        return rule.value() == FlagTable.Value.JOINED_OR_NEXT
                ? List.of(rule.option(), rule.example())
                : List.of(rule.option() + rule.example());
    }
}

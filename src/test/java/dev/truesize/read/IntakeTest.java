package dev.truesize.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.evidence.Account;
import dev.truesize.evidence.Item;
import dev.truesize.evidence.Verdict;
import dev.truesize.input.Input;
import dev.truesize.input.ReadRequest;
import dev.truesize.model.Location;
import dev.truesize.model.declared.Declarations;
import dev.truesize.model.declared.Unread;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a reading lacks reaches the verdict of every job. */
class IntakeTest {
    private static final String CURSOR = """
            class Cursor {
            #ifdef CHECKED
                long low = 0, high = 0;
            #endif
                long position = 0;
            };
            """;

    @TempDir
    Path folder;

    private Truesize.Run strictly(String job, Object input) {
        return Truesize.run(job, input, "--target", "arm64-macos", "--strict");
    }

    private void writeTwoUsers(String header, String extension) {
        Tools.write(folder.resolve("shared.h"), header);
        Tools.write(folder.resolve("fast." + extension), "#include \"shared.h\"\n");
        Tools.write(folder.resolve("slow." + extension), "#define CHECKED\n#include \"shared.h\"\n");
    }

    @ParameterizedTest
    @CsvSource({"lib.a, false, INCOMPLETE", "lib.a(x.o), false, OK", "lib.a(x.o), true, INCOMPLETE"})
    void aNamedFileThatIsUnreadIsNoPass(String file, boolean strict, Verdict.Outcome outcome) {
        Target target = Targets.ARM64_MACOS;
        ReadingBuilder reading = new ReadingBuilder(target);
        Unread unread = new Unread.File(new Location(file, 0), "it has no debug information");
        reading.add(new Declarations(List.of(), List.of(), List.of(unread)), List.of());
        Account account = new Account();
        account.compared(Item.of(Item.Kind.TYPE, "struct other"), target, "a witness", 0);

        new Intake(ReadRequest.of(new Input.AtPath(Path.of("lib.a")), List.of()), account)
                .enterReference(reading.build(), Set.of());

        assertThat(Verdict.of(account, strict).outcome()).isEqualTo(outcome);
        assertThat(Verdict.of(account, strict).complete()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"audit", "verify"})
    void aClassWithTwoLayoutsIsReportedWithBoth(String job) {
        writeTwoUsers(CURSOR, "cpp");
        assertThat(strictly(job, folder).exits(3).text())
                .containsPattern("8 bytes \\(position at 0\\) in \\S*fast.cpp")
                .containsPattern("24 bytes \\(low at 0, high at 8, position at 16\\) in \\S*slow.cpp");
    }

    @Test
    void aDatabaseIsReportedUnlessItBuildsEveryFileBothWays() {
        Tools.write(folder.resolve("shared.h"), CURSOR);
        Tools.write(folder.resolve("a.cpp"), "#include \"shared.h\"\n");
        Tools.write(folder.resolve("b.cpp"), "#include \"shared.h\"\n");
        String database = """
                [{"directory": "%1$s", "file": "a.cpp", "command": "clang++ -c a.cpp"},
                 {"directory": "%1$s", "file": "%2$s", "command": "clang++ -DCHECKED -c %2$s"}]
                """;
        Path file = folder.resolve("compile_commands.json");

        assertThat(strictly("audit", Tools.write(file, database.formatted(folder, "b.cpp")))
                        .exits(3)
                        .text())
                .contains("it has 2 layouts");
        strictly("audit", Tools.write(file, database.formatted(folder, "a.cpp")))
                .exits(0);
    }

    @Test
    void aFlagAloneCanGiveASecondLayout() {
        writeTwoUsers("struct real { long double value; };", "c");
        String database = """
                [{"directory": "%1$s", "file": "fast.c", "command": "clang -mlong-double-64 -c fast.c"},
                 {"directory": "%1$s", "file": "slow.c", "command": "clang -c slow.c"}]
                """.formatted(folder);
        Path file = Tools.write(folder.resolve("compile_commands.json"), database);

        assertThat(Truesize.run("audit", file, "--target", "x86_64-linux", "--strict")
                        .exits(3)
                        .text())
                .containsPattern("8 bytes .*in \\S*fast.c; 16 bytes .*in \\S*slow.c");
    }

    @Test
    void aStructInTwoBranchesOfOneHeaderIsOneType() {
        writeTwoUsers("""
                #ifdef CHECKED
                struct pair { int a, b; };
                #else
                struct pair { int b, a; };
                #endif
                """, "c");
        assertThat(strictly("audit", folder).exits(3).text())
                .contains("8 bytes (b at 0, a at 4) in", "8 bytes (a at 0, b at 4) in");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "c|struct node { %s key; };|0",
                "cpp|namespace { class Node { %s key; }; }|0",
                "cpp|static void f() { class Node { %s key; } node; } struct Other { int i; };|0",
                "cpp|static void f() { struct Node { virtual void g() {} %s a, b; } node; } void (*use)() = f;|0",
                "cpp|class Node { virtual void g() {} %s a, b; };|3",
                "cpp|class Node { %s key; };|3"
            })
    void onlyATypeThatOtherFilesCanSeeHasToHaveOneLayout(String extension, String source, int exitCode) {
        Tools.write(folder.resolve("a." + extension), source.formatted("char"));
        Tools.write(folder.resolve("b." + extension), source.formatted("long"));
        assertThat(strictly("audit", folder).exits(exitCode).text().contains("it has 2 layouts"))
                .isEqualTo(exitCode == 3);
    }

    @Test
    void compiledClassesOfOneNameInDifferentFunctionsMayDiffer() {
        for (String type : List.of("char", "long")) {
            Path source = Tools.write(
                    folder.resolve(type + ".cpp"),
                    "void use_%s() { struct Node { virtual void f() {} %1$s a, b; } node; }".formatted(type));
            Tools.clang(Targets.X86_64_LINUX, "-g", "-c", source, "-o", folder.resolve(type + ".o"));
        }

        assertThat(Truesize.run("audit", folder.resolve("char.o"), folder.resolve("long.o"), "--strict")
                        .exits(0)
                        .text())
                .contains("2 types audited");
    }

    @Test
    void twoLayoutsInDebugInformationAreReported() {
        Path source = Tools.write(folder.resolve("cursor.cpp"), CURSOR + "Cursor one;\n");
        Path fast = folder.resolve("fast.o");
        Path slow = folder.resolve("slow.o");
        Tools.clang(Targets.X86_64_LINUX, "-g", "-c", source, "-o", fast);
        Tools.clang(Targets.X86_64_LINUX, "-g", "-c", "-DCHECKED", source, "-o", slow);

        assertThat(Truesize.run("audit", fast, slow, "--strict").exits(3).text())
                .contains("8 bytes (position at 0)", "24 bytes (low at 0, high at 8, position at 16)");
    }

    @Test
    void theVerdictSaysWhoseRulesWereCompared() {
        Path header = Tools.write(folder.resolve("a.h"), "struct s { int i; };");
        assertThat(Truesize.run("audit", header, "--target", "x86_64-linux", "--compiler", "gcc")
                        .exits(0)
                        .out())
                .endsWith("Rules: GCC's.\nOK: 1 type audited; 0 not compared.\n");
        assertThat(Truesize.run("audit", header, "--target", "x86_64-windows", "--format", "json")
                        .json()
                        .getAsJsonObject("account")
                        .get("rules")
                        .toString())
                .containsPattern(
                        "\"target\":\"x86_64-windows\",\"compiler\":\"clang\",\"version\":\\d+,\"emulates\":\"msvc\"");
    }
}

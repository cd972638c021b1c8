package dev.truesize.audit.safety;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Programs that each use a struct of their own in some of the ways in {@code fix/uses.txt}. Many share a file, to be quick to build. */
final class GeneratedPrograms {
    static final List<Way> WAYS = Stream.of(
                    Tools.read(Tools.resource("fix/uses.txt")).split("\n== "))
            .skip(1)
            .map(Way::parse)
            .toList();

    private static final List<String> MEMBERS =
            List.of("char a", "long b", "short c", "float d", "float e", "int f", "char g");

    /** What the two languages start with. A child process runs each program, so that a crash is one program's output. */
    private static final String PRELUDE = """
            #include <stdarg.h>
            #include <stddef.h>
            #include <stdint.h>
            #include <stdio.h>
            #include <stdlib.h>
            #include <string.h>
            #include <sys/wait.h>
            #include <unistd.h>
            static void run(int number, void (*program)(void)) {
                printf("\\nprogram %d: ", number);
                fflush(stdout);
                int status;
                if (fork() == 0) { program(); exit(0); }
                wait(&status);
                printf(" status %d", status);
            }
            """;

    private static final String CPP_PRELUDE = """
            #include <algorithm>
            #include <array>
            #include <bit>
            #include <compare>
            #include <functional>
            #include <memory>
            #include <optional>
            #include <string>
            #include <utility>
            #include <vector>
            """;

    record Way(String outcome, List<String> languages, String name, String declarations, String statements) {
        static Way parse(String text) {
            Matcher parts = Pattern.compile("(?s)(\\w+) ((?:c |c\\+\\+ )+)(.*?)\n(.*?)--\n(.*)")
                    .matcher(text);
            assertThat(parts.matches()).as(text).isTrue();
            return new Way(
                    parts.group(1), List.of(parts.group(2).split(" ")), parts.group(3), parts.group(4), parts.group(5));
        }

        boolean hasOwnType() {
            return declarations.contains("struct K@");
        }

        @Override
        public String toString() {
            return outcome + ": " + name;
        }
    }

    record Program(int number, List<String> members, List<Way> ways) {
        /** The type that one of its ways is about, as reports name it. */
        String subjectOf(Way way) {
            return way.hasOwnType() ? "struct K" + suffix(way) : "struct T" + number;
        }

        /** Whether none of the ways gives a reason to leave that type as it is. */
        boolean isHarmlessTo(Way way) {
            return ways.stream()
                    .filter(other -> subjectOf(other).equals(subjectOf(way)))
                    .allMatch(other -> other.outcome().equals("safe"));
        }

        private String suffix(Way way) {
            return number + "_" + ways.indexOf(way);
        }

        String source() {
            String text = """
                    typedef struct T { %s; } T;
                    static void show(const T *p) { printf("[%%d %%ld %%d %%g %%g %%d %%d]", p->a, p->b, p->c, p->d, p->e, p->f, p->g); }
                    %sstatic void program(void) {
                    static T x; x.a = 11; x.b = 12; x.c = 13; x.d = 14; x.e = 15; x.f = 16; x.g = 17;
                    %s}
                    """.formatted(
                            String.join("; ", members),
                            ways.stream()
                                    .map(way -> way.declarations().replace("@", suffix(way)))
                                    .collect(joining()),
                            ways.stream()
                                    .map(way -> "{\n" + way.statements().replace("@", suffix(way)) + "\n}\n")
                                    .collect(joining()));
            return text.replaceAll("\\b(T|show|program)\\b", "$1" + number);
        }
    }

    private GeneratedPrograms() {}

    static List<Way> waysIn(String language) {
        return WAYS.stream().filter(way -> way.languages().contains(language)).toList();
    }

    /** One program for each way. */
    static List<Program> eachWayAlone(String language) {
        List<Way> ways = waysIn(language);
        List<String> loose = List.of("char a", "long b", "short c", "float d", "char g", "float e", "int f");
        return IntStream.range(0, ways.size())
                .mapToObj(i -> new Program(i, loose, List.of(ways.get(i))))
                .toList();
    }

    /** Most ways are drawn from the harmless ones, so that about half of the programs have no other. */
    static List<Program> random(RandomGenerator random, String language, int count) {
        List<Way> all = waysIn(language);
        List<Way> harmless =
                all.stream().filter(way -> way.outcome().equals("safe")).toList();
        return IntStream.range(0, count)
                .mapToObj(number -> new Program(
                        number,
                        looseOrder(random),
                        Stream.generate(() -> random.nextInt(3) == 0 ? all : harmless)
                                .map(ways -> ways.get(random.nextInt(ways.size())))
                                .limit(random.nextInt(1, 5))
                                .distinct()
                                .toList()))
                .toList();
    }

    /** The members fill 24 bytes exactly. With one char before the long and the other after it, they leave a hole. */
    private static List<String> looseOrder(RandomGenerator random) {
        List<String> members = new ArrayList<>(MEMBERS);
        do {
            Collections.shuffle(members, random);
        } while (members.indexOf("char a") + 1 != members.indexOf("long b")
                || members.indexOf("char g") < members.indexOf("long b"));
        return members;
    }

    static String file(String language, List<Program> programs) {
        return (language.equals("c") ? "" : CPP_PRELUDE)
                + PRELUDE
                + programs.stream().map(Program::source).collect(joining())
                + programs.stream()
                        .map(one -> "run(%s, program%1$s);\n".formatted(one.number()))
                        .collect(joining("", "int main(void) {\n", "}\n"));
    }
}

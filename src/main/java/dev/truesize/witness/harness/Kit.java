package dev.truesize.witness.harness;

import static java.util.stream.Collectors.joining;

import dev.truesize.model.InputException;
import dev.truesize.target.Target;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.witness.question.ObjCClassQuestion;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The harness as source files, for a device with a C compiler and no Java. The preprocessor picks the target. */
public final class Kit {
    private static final String WITH_CLASSES = """
        #if !defined(TRUESIZE_CLASSES) && defined(__APPLE__)
        #define TRUESIZE_CLASSES 1
        #endif
        """;

    private Kit() {}

    /**
     * What to measure on one target.
     *
     * @param about what the recording says of itself, by key
     */
    public record Order(
            Target target,
            Map<String, String> about,
            List<StandaloneRecords> files,
            List<ObjCClassQuestion> classes,
            long extraBytes) {}

    /** The kit's files, by name. */
    public static Map<String, String> files(List<Order> orders) {
        Map<String, String> files = new TreeMap<>();
        List.of("harness.h", "table.h", "main.c", "recording.c", "records.c", "heap.c")
                .forEach(name -> files.put(name, Toolchain.nativeText(name)));
        files.put("Makefile", Toolchain.nativeText("kit/Makefile"));
        files.put(
                "record.c",
                WITH_CLASSES
                        + byTarget(
                                orders,
                                Kit::calls,
                                "#else\n#error \"this kit was not made for this target; make one with truesize verify --kit DIR --target T\"\n"));
        IntStream.range(
                        0,
                        orders.stream()
                                .mapToInt(order -> order.files().size())
                                .max()
                                .orElse(0))
                .forEach(number ->
                        files.put("table_" + number + ".c", byTarget(orders, order -> table(order, number), "")));
        if (orders.stream().anyMatch(order -> !order.classes().isEmpty())) {
            files.put("objects.c", Toolchain.nativeText("objects.c"));
            files.put("classes.m", byTarget(orders, order -> ObjCClassSource.of(order.classes()), ""));
        }
        return files;
    }

    private static String calls(Order order) {
        HarnessMain main = new HarnessMain();
        order.about().forEach((key, value) -> main.line("about " + key + " " + value));
        main.heap();
        for (int number = 0; number < order.files().size(); number++) {
            StandaloneRecords file = order.files().get(number);
            main.directive("#if " + compilers(file))
                    .records(file.digest(), number)
                    .directive("#endif");
        }
        return main.directive("#if TRUESIZE_CLASSES")
                .classes(order.classes(), order.extraBytes())
                .directive("#endif")
                .source();
    }

    private static String table(Order order, int number) {
        return number >= order.files().size()
                ? ""
                : "#if " + compilers(order.files().get(number)) + "\n"
                        + order.files().get(number).source(number) + "#endif\n";
    }

    private static String compilers(StandaloneRecords file) {
        return file.needsClang() ? "defined(__clang__)" : "1";
    }

    private static String byTarget(List<Order> orders, Function<Order, String> source, String otherwise) {
        return orders.stream()
                .map(order -> condition(order.target()) + " /* " + order.target() + " */\n" + source.apply(order))
                .collect(joining(
                        "#elif ",
                        "/* Written by truesize verify --kit. */\n#include <limits.h>\n#if ",
                        otherwise + "#endif\n"));
    }

    private static String condition(Target target) {
        String system =
                switch (target.os()) {
                    case MACOS -> "defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__)";
                    case IOS -> "defined(__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__)";
                    case WATCHOS -> "defined(__ENVIRONMENT_WATCH_OS_VERSION_MIN_REQUIRED__)";
                    case LINUX -> "defined(__GLIBC__)";
                    case MUSL -> "defined(__linux__) && !defined(__GLIBC__) && !defined(__ANDROID__)";
                    default ->
                        throw new InputException(
                                "the harness runs on Apple's systems and Linux, so there is no kit for " + target);
                };

        return "%s && defined(%s) && __SIZEOF_POINTER__ == %s"
                .formatted(system, target.arch().names().macro(), target.pointerSize());
    }
}

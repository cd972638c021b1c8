package dev.truesize.read.project.database;

import dev.truesize.toolchain.process.Host;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A command, with its launchers and environment variables taken off.
 *
 * @param arguments the compiler's, and the flags that the variables stand for
 * @param sdkName what {@code xcrun --sdk} asks for; empty if nothing does
 * @param unknown the programs and variables that could change what is compiled, in words for the user
 */
record Invocation(Driver driver, List<String> arguments, String sdkName, List<String> unknown) {
    private static final Set<String> LAUNCHERS =
            Set.of("ccache", "sccache", "buildcache", "distcc", "icecc", "xcrun", "env", "time", "nice");
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)\\w+=.*");
    private static final Pattern HARMLESS_VARIABLE = Pattern.compile(
            "(S?CCACHE|DISTCC|ICECC|LC)_\\w+|LANG|PATH|PWD|TMPDIR|TZ|SOURCE_DATE_EPOCH|ZERO_AR_DATE|(LD_)?LIBRARY_PATH");

    static Invocation of(List<String> words, Host host) {
        for (int at = 0; at < words.size(); at++) {
            List<String> arguments = words.subList(at + 1, words.size());
            Optional<Driver> driver =
                    isAssignment(words.get(at)) ? Optional.empty() : Driver.of(words.get(at), arguments, host);
            if (driver.isPresent()) {
                return of(words.subList(0, at), driver.get(), arguments);
            }
            if (words.get(at).startsWith("-") && !isSdkOption(words.get(at))) {
                break;
            }
        }
        int program = (int) words.stream()
                .takeWhile(word -> isAssignment(word) || LAUNCHERS.contains(Driver.baseName(word)))
                .count();
        int end = Math.min(program + 1, words.size());
        return of(words.subList(0, end), Driver.UNKNOWN, words.subList(end, words.size()));
    }

    private static Invocation of(List<String> prefix, Driver driver, List<String> arguments) {
        List<String> all = new ArrayList<>();
        List<String> searchedLast = new ArrayList<>();
        List<String> unknown = new ArrayList<>();
        String sdkName = "";
        for (Iterator<String> rest = prefix.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            if (isAssignment(word)) {
                String name = word.substring(0, word.indexOf('='));
                String value = word.substring(name.length() + 1);
                switch (name) {
                    case "SDKROOT" -> all.add("-isysroot" + value);
                    case "CPATH" ->
                        Arrays.stream(value.split(":", -1))
                                .forEach(folder -> searchedLast.add("-I" + (folder.isEmpty() ? "." : folder)));
                    default -> {
                        if (!HARMLESS_VARIABLE.matcher(name).matches()) {
                            unknown.add("the variable " + name);
                        }
                    }
                }
            } else if (isSdkOption(word) && rest.hasNext()) {
                sdkName = rest.next();
            } else if (!LAUNCHERS.contains(Driver.baseName(word))) {
                unknown.add("the program " + word);
            }
        }
        all.addAll(arguments);
        all.addAll(searchedLast);
        return new Invocation(driver, all, sdkName, unknown);
    }

    private static boolean isAssignment(String word) {
        return ASSIGNMENT.matcher(word).matches();
    }

    /** That of {@code xcrun}. */
    private static boolean isSdkOption(String word) {
        return word.equals("-sdk") || word.equals("--sdk");
    }
}

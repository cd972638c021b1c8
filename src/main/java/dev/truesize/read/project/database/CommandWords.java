package dev.truesize.read.project.database;

import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Splits a command line into words. No variable or command in it is expanded. */
final class CommandWords {
    private CommandWords() {}

    /** A command that starts with a {@code .exe} was written for Windows. */
    static List<String> split(String command) {
        List<String> onWindows = split(command, true);
        return !onWindows.isEmpty() && isForWindows(onWindows.getFirst()) ? onWindows : split(command, false);
    }

    /** Puts the words of each {@code @file} in its place. One that is missing, or comes a second time, stays as it is. */
    static List<String> withResponseFiles(List<String> words, Path directory) {
        boolean windows = !words.isEmpty() && isForWindows(words.getFirst());
        List<String> all = new ArrayList<>(words);
        Set<Path> read = new HashSet<>();
        for (int i = 0; i < all.size(); ) {
            Path file =
                    all.get(i).startsWith("@") ? directory.resolve(all.get(i).substring(1)) : null;
            if (file != null && Files.isRegularFile(file) && read.add(UserFiles.realPath(file))) {
                all.remove(i);
                all.addAll(i, split(UserFiles.text(file), windows));
            } else {
                i++;
            }
        }
        return all;
    }

    private static boolean isForWindows(String program) {
        return program.toLowerCase(Locale.ROOT).endsWith(".exe");
    }

    /** As a POSIX shell does, or as Windows does, where a backslash escapes only a quote. */
    private static List<String> split(String command, boolean windows) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        char quote = 0;
        for (int i = 0; i < command.length(); i++) {
            char c = command.charAt(i);
            if (c == '\\' && i + 1 < command.length() && escapes(command.charAt(i + 1), quote, windows)) {
                word.append(command.charAt(++i));
            } else if (c == quote) {
                quote = 0;
            } else if (quote == 0 && (c == '"' || (c == '\'' && !windows))) {
                quote = c;
            } else if (quote == 0 && Character.isWhitespace(c)) {
                words.add(word.toString());
                word.setLength(0);
            } else {
                word.append(c);
            }
        }
        words.add(word.toString());
        words.removeIf(String::isBlank);
        return words;
    }

    private static boolean escapes(char next, char quote, boolean windows) {
        return windows ? next == '"' : quote == 0 || (quote == '"' && "\"\\$`".indexOf(next) >= 0);
    }
}

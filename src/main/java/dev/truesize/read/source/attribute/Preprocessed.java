package dev.truesize.read.source.attribute;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The output of {@code clang -E}, cut at its line markers and layout pragmas. Only what is asked for is split into lines. */
final class Preprocessed {
    private static final List<String> PRAGMAS =
            List.of("#pragma pack", "#pragma options", "#pragma align", "#pragma ms_struct");

    private final String output;
    private final List<Pragma> pragmas = new ArrayList<>();
    private final Map<String, Path> realPaths = new HashMap<>();
    private final Map<Path, List<Stretch>> byFile = new HashMap<>();
    private final Map<String, Map<Integer, List<Stretch>>> byLine = new HashMap<>();

    /** A layout pragma, after the {@code #define} and {@code #undef} lines since the pragma before it. */
    record Pragma(List<String> macros, String line) {}

    /** Lines that follow one another in a file, their offsets in the output, and the number of pragmas before them. */
    record Stretch(int firstLine, int start, int end, int pragmas) {}

    Preprocessed(String output) {
        this.output = output;
        String file = "";
        int firstLine = 1;
        int start = 0;
        List<String> macros = new ArrayList<>();
        for (int at = 0, end; at < output.length(); at = end) {
            end = nextLine(at);
            boolean isMarker = output.startsWith("# ", at) && output.indexOf('"', at, end) >= 0;
            if (isMarker || isLayoutPragma(at)) {
                Stretch stretch = new Stretch(firstLine, start, at, pragmas.size());
                stretchesOf(file).add(stretch);
                String line = output.substring(at, end).stripTrailing();
                if (isMarker) {
                    file = fileOfMarker(line);
                    firstLine = Integer.parseInt(line, 2, line.indexOf(' ', 2), 10);
                } else {
                    pragmas.add(new Pragma(macros, line));
                    macros = new ArrayList<>();
                    firstLine += linesOf(stretch).size() + 1;
                }
                start = end;
            } else if (isMacroLine(output, at)) {
                macros.add(output.substring(at, end));
            }
        }
        stretchesOf(file).add(new Stretch(firstLine, start, output.length(), pragmas.size()));
    }

    List<Pragma> pragmas() {
        return pragmas;
    }

    /** The stretches that have code on a line, in the order of the output. */
    List<Stretch> stretchesOn(String file, int line) {
        return byLine.computeIfAbsent(file, _ -> index(stretchesOf(file))).getOrDefault(line, List.of());
    }

    /** The code of a stretch, from one of its lines on. */
    String codeFrom(Stretch stretch, int line) {
        List<String> lines = linesOf(stretch);
        return String.join("\n", lines.subList(line - stretch.firstLine(), lines.size()));
    }

    private int nextLine(int at) {
        int end = output.indexOf('\n', at);
        return end < 0 ? output.length() : end + 1;
    }

    private boolean isLayoutPragma(int at) {
        return output.startsWith("#pragma", at) && PRAGMAS.stream().anyMatch(pragma -> output.startsWith(pragma, at));
    }

    private static boolean isMacroLine(String text, int at) {
        return text.startsWith("#define ", at) || text.startsWith("#undef ", at);
    }

    private List<String> linesOf(Stretch stretch) {
        return output.substring(stretch.start(), stretch.end())
                .lines()
                .map(line -> isMacroLine(line, 0) ? "" : line)
                .toList();
    }

    private Map<Integer, List<Stretch>> index(List<Stretch> stretches) {
        Map<Integer, List<Stretch>> index = new HashMap<>();
        for (Stretch stretch : stretches) {
            List<String> lines = linesOf(stretch);
            IntStream.range(0, lines.size())
                    .filter(i -> !lines.get(i).isBlank())
                    .forEach(i -> index.computeIfAbsent(stretch.firstLine() + i, _ -> new ArrayList<>())
                            .add(stretch));
        }
        return index;
    }

    /** The driver and libclang reach GCC's headers by different paths. */
    private List<Stretch> stretchesOf(String file) {
        Path real = realPaths.computeIfAbsent(file, _ -> UserFiles.realPath(Path.of(file)));
        return byFile.computeIfAbsent(real, _ -> new ArrayList<>());
    }

    /** clang writes each byte outside ASCII as an octal escape. */
    private static String fileOfMarker(String marker) {
        String quoted = marker.substring(marker.indexOf('"') + 1, marker.lastIndexOf('"'));
        return quoted.contains("\\") ? new String(quoted.translateEscapes().getBytes(ISO_8859_1), UTF_8) : quoted;
    }
}

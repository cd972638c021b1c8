package dev.truesize.audit;

import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads types and counts from a table as a spreadsheet saves it, with or without a header, a title or other columns. */
final class CountsSheet {
    private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|');
    private static final List<String> TYPE_HEADINGS =
            List.of("type name", "class name", "type", "class", "name", "struct", "category");
    private static final List<String> COUNT_HEADINGS =
            List.of("count", "instances", "live instances", "live", "instance count", "persistent");
    private static final Pattern NUMERIC = Pattern.compile("[-+]?\\d[\\d,.'_\\h]*(?:[eE][-+]?\\d+)?");
    private static final Pattern SCIENTIFIC = Pattern.compile("\\d(?:[.,]\\d+)?[eE]\\+?\\d+");
    private static final double MAX_COUNT = 1e12;

    private final String file;
    private final char separator;
    private final List<Line> lines;

    private record Line(int number, List<String> cells) {
        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }

        IntStream columns(Predicate<String> test) {
            return IntStream.range(0, cells.size()).filter(column -> test.test(cells.get(column)));
        }

        boolean isData() {
            return columns(CountsSheet::isNumeric).findAny().isPresent()
                    && columns(CountsSheet::isName).findAny().isPresent();
        }

        OptionalInt heading(List<String> known) {
            return known.stream()
                    .flatMapToInt(heading -> columns(
                            cell -> cell.replaceAll("[_#\\s]+", " ").strip().equalsIgnoreCase(heading)))
                    .findFirst();
        }

        boolean isHeader() {
            return heading(TYPE_HEADINGS).isPresent() && heading(COUNT_HEADINGS).isPresent();
        }
    }

    private CountsSheet(String text, String file, char separator) {
        this.file = file;
        this.separator = separator;
        this.lines = new ArrayList<>();
        CSVFormat format = CSVFormat.EXCEL
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setLenientEof(false)
                .get();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord record : parser) {
                List<String> cells = record.stream()
                        .map(cell -> cell.replaceAll("\\h+", " ").strip())
                        .toList();
                if (cells.stream().anyMatch(cell -> !cell.isEmpty())) {
                    lines.add(new Line((int) parser.getCurrentLineNumber(), cells));
                }
            }
        } catch (IOException | UncheckedIOException e) {
            throw new InputException(
                    file + ": " + Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
        }
    }

    /** The separator is the one that gives a header, or else the most rows of a name and a number. */
    static Map<String, Long> read(String text, String file) {
        return SEPARATORS.stream()
                .filter(separator -> text.indexOf(separator) >= 0)
                .map(separator -> new CountsSheet(text, file, separator))
                .max(Comparator.<CountsSheet, Boolean>comparing(
                                sheet -> sheet.lines.stream().anyMatch(Line::isHeader))
                        .thenComparingLong(sheet ->
                                sheet.lines.stream().filter(Line::isData).count()))
                .map(CountsSheet::counts)
                .orElse(Map.of());
    }

    private Map<String, Long> counts() {
        Line first = lines.stream()
                .filter(Line::isHeader)
                .findFirst()
                .or(() -> lines.stream().filter(Line::isData).findFirst())
                .orElse(null);
        if (first == null) {
            return Map.of();
        }
        if (!first.isHeader() && first.columns(CountsSheet::isNumeric).count() > 1) {
            throw refusal(
                    first,
                    "this row has several numbers. Add a header that names the columns 'type' and 'count', and quote a number that has separators");
        }
        int typeColumn = (first.isHeader()
                        ? first.heading(TYPE_HEADINGS)
                        : first.columns(CountsSheet::isName).findFirst())
                .orElseThrow();
        int countColumn = (first.isHeader()
                        ? first.heading(COUNT_HEADINGS)
                        : first.columns(CountsSheet::isNumeric).findFirst())
                .orElseThrow();
        Map<String, Long> counts = new LinkedHashMap<>();
        for (Line line : lines) {
            if (line.number() < first.number()
                    || line.isHeader()
                    || line.cell(typeColumn).startsWith("#")) {
                continue;
            }
            if (line.columns(CountsSheet::isNumeric)
                    .anyMatch(column -> first.cell(column).isEmpty())) {
                throw refusal(
                        line,
                        "this row has more numbers than the table has columns. Quote a number that has separators");
            }
            if (line.cell(typeColumn).isEmpty()) {
                throw refusal(line, "this row names no type");
            }
            counts.merge(line.cell(typeColumn), count(line.cell(countColumn), line), Long::sum);
        }
        return counts;
    }

    /** Spreadsheets that separate with a semicolon write a decimal comma, and group thousands with a dot. */
    private long count(String cell, Line line) {
        String grouping = separator == ';' ? "[.'_ ]" : "[,'_ ]";
        String decimal = separator == ';' ? "," : "\\.";
        // Three zeros after the mark could be thousands in another convention.
        Matcher whole = Pattern.compile("(\\d{1,13}|\\d{1,3}(?:" + grouping + "\\d{3}){1,4})(?:" + decimal + "00?)?")
                .matcher(cell);
        double count = whole.matches()
                ? Long.parseLong(whole.group(1).replaceAll("\\D", ""))
                : SCIENTIFIC.matcher(cell).matches() ? Double.parseDouble(cell.replace(',', '.')) : -1;
        if (count < 0 || count > MAX_COUNT || count != Math.rint(count)) {
            throw refusal(
                    line,
                    cell.isEmpty()
                            ? "this row has no count"
                            : "'" + cell + "' is not plainly a whole number from 0 to 10^12. Write it in digits alone");
        }
        return (long) count;
    }

    private InputException refusal(Line line, String message) {
        return new InputException(new Location(file, line.number()), message);
    }

    private static boolean isNumeric(String cell) {
        return NUMERIC.matcher(cell).matches();
    }

    private static boolean isName(String cell) {
        return !cell.isEmpty() && !isNumeric(cell);
    }
}

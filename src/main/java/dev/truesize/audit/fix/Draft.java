package dev.truesize.audit.fix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.truesize.advice.Advice;
import dev.truesize.advice.Saving;
import dev.truesize.input.SourceFile;
import dev.truesize.layout.LaidOutType;
import dev.truesize.model.OrderFacts;
import dev.truesize.model.Unread;
import dev.truesize.read.Reading;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The project, read with some files in a new form.
 *
 * @param texts those files, with a character for each byte, by real path
 */
public record Draft(Map<Path, String> texts, List<Advice> advice, List<Reading> readings) {
    String text(Path file) {
        return texts.containsKey(file) ? texts.get(file) : new String(UserFiles.bytes(file), ISO_8859_1);
    }

    List<LaidOutType> types() {
        return advice.stream()
                .flatMap(one -> one.savings().stream())
                .map(Saving::now)
                .toList();
    }

    Stream<OrderFacts> facts() {
        return readings.stream().map(Reading::orderFacts);
    }

    List<String> unreadFiles() {
        return readings.stream()
                .flatMap(reading -> reading.declarations().unread().stream())
                .filter(Unread.File.class::isInstance)
                .map(unread -> unread.location().file())
                .distinct()
                .toList();
    }

    /** Those that compiled only after a change, which may have taken code out of sight. */
    List<String> repairedFiles() {
        return readings.stream()
                .flatMap(reading -> reading.files().stream())
                .filter(file ->
                        !file.repairs().isEmpty() || !file.orderFacts().errors().isEmpty())
                .map(SourceFile::name)
                .distinct()
                .toList();
    }

    /** Those whose code could not all be looked at. */
    List<String> unseenFiles() {
        return Stream.concat(unreadFiles().stream(), repairedFiles().stream())
                .distinct()
                .toList();
    }

    /** The sizes of the types of each name, file and target, which is all that stays the same while lines move. */
    Map<String, Long> sizes() {
        return types().stream().collect(Collectors.toMap(Draft::key, LaidOutType::size, Long::sum));
    }

    static String key(LaidOutType type) {
        return type.name() + " in " + type.location().file() + " on " + type.target();
    }
}

package dev.truesize.witness.question;

import dev.truesize.model.NamedRecord;
import dev.truesize.target.Abi;
import dev.truesize.toolchain.Compilation;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is asked about one source file.
 *
 * @param digest the key of a compiler's answers about the records, which identifies them in a recording too
 * @param declared the declaration of each of {@code records}, for a witness that cannot read the file itself
 * @param classes the C++ classes that a compiler's own dump is asked about
 * @param parsedSizes the parser's {@code sizeof} of each record, for a witness that only allocates
 * @param classesDigest the key of a compiler's answers about the classes that the file implements; null if it has none
 */
public record FileQuestions(
        Compilation compilation,
        Abi abi,
        String digest,
        List<RecordQuestion> records,
        List<NamedRecord> declared,
        List<NamedRecord> classes,
        Map<String, Long> parsedSizes,
        @Nullable String classesDigest) {
    public FileQuestions {
        records = List.copyOf(records);
        declared = List.copyOf(declared);
    }

    public String name() {
        return compilation.unit().name();
    }

    /** The key of the JDK's answers. */
    public String layoutsKey() {
        return "layouts " + digest;
    }

    /** The key of the answers of a witness that only allocates. */
    public String blocksKey() {
        return "blocks " + digest;
    }

    /** The key of what a compiler's dump says of bases. */
    public String basesKey() {
        return "bases-" + digest;
    }

    /** The key of what a compiler's dump says of members. */
    public String membersKey() {
        return "members-" + digest;
    }

    public FileQuestions without(Predicate<NamedRecord> unwanted) {
        List<Integer> kept = IntStream.range(0, declared.size())
                .filter(i -> !unwanted.test(declared.get(i)))
                .boxed()
                .toList();
        return new FileQuestions(
                compilation,
                abi,
                digest,
                kept.stream().map(records::get).toList(),
                kept.stream().map(declared::get).toList(),
                classes,
                parsedSizes,
                classesDigest);
    }
}

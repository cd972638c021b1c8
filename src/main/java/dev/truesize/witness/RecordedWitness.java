package dev.truesize.witness;

import static java.util.stream.Collectors.joining;

import dev.truesize.evidence.EvidenceKind;
import dev.truesize.evidence.Recording;
import dev.truesize.target.Compiler;
import dev.truesize.witness.question.FileQuestions;
import dev.truesize.witness.question.ObjCClassQuestion;
import dev.truesize.witness.question.Questions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What another machine measured.
 *
 * @param file where the recording came from
 */
public record RecordedWitness(String file, Recording recording) implements Witness {
    /** LLVM's own version, which Apple's clang and a bare "clang" with Apple's build number do not give. */
    private static final Pattern LLVM_VERSION =
            Pattern.compile("^(?!.*(?:Apple|\\(clang-)).*?[cC]lang (?:version )?(\\d{1,3})\\.");

    @Override
    public EvidenceKind kind() {
        return EvidenceKind.RECORDED;
    }

    @Override
    public Testimony measure(Questions questions) {
        Set<String> recorded = recording.files().keySet();
        List<String> notes = new ArrayList<>();
        for (FileQuestions file : questions.files()) {
            if ((wasExecuted() || !recorded.isEmpty())
                    && !file.records().isEmpty()
                    && !recorded.contains(file.digest())) {
                notes.add("nothing was recorded of " + file.name());
            }
        }
        Questions.Asked<ObjCClassQuestion> classes = questions.classes();
        if (wasExecuted()
                && !(classes.questions().isEmpty() && classes.leftOut().isEmpty())
                && classes.questions().stream().noneMatch(one -> recorded.contains(one.digest()))) {
            notes.add("nothing was recorded of the classes");
        }
        // Only truesize itself names the allocator in a recording, and a kit's program runs without it.
        if (wasExecuted() && about("allocator").isEmpty()) {
            notes.add(
                    "a kit restates the declarations as truesize read them, so it tests the device's compiler and not its headers");
        }

        return new Testimony.Given(describe(), recording, notes, null);
    }

    /** A label of the recording; empty if it has none. */
    public String about(String key) {
        return recording.about().getOrDefault(key, "");
    }

    public boolean wasExecuted() {
        return about("evidence").equals(EvidenceKind.EXECUTED.label());
    }

    /** The compilers that it can have been made with: one where its version tells the rules, and otherwise each. */
    public List<Compiler> possibleCompilers() {
        if (about("compiler").matches("(?!.*[cC]lang)(\\S*-)?(gcc|cc|g\\+\\+)\\b.*")) {
            return List.of(Compiler.CURRENT_CLANG.withFamily(Compiler.Family.GCC));
        }
        Matcher version = LLVM_VERSION.matcher(about("compiler"));
        if (version.find()) {
            int major = Integer.parseInt(version.group(1));
            return List.of(Compiler.clang(major).withWideBitIntAlignedTo16(major >= 19));
        }
        return List.of(Compiler.CURRENT_CLANG, Compiler.CURRENT_CLANG.withWideBitIntAlignedTo16(false));
    }

    private String describe() {
        String emulator = about("emulator");
        return Stream.of(
                        String.valueOf(Path.of(file).getFileName()),
                        about("evidence") + " on " + about("os") + " " + about("cpu"),
                        about("processor"),
                        emulator.isEmpty() ? "" : "under " + emulator,
                        about("compiler"),
                        about("malloc-library"))
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }
}

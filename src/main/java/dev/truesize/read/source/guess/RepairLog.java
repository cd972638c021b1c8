package dev.truesize.read.source.guess;

import static java.util.stream.Collectors.joining;

import dev.truesize.model.declared.Unread;
import dev.truesize.read.source.parser.TranslationUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that was made up or taken away so that a file would parse. {@link Guesses} works out which types that touches. */
public final class RepairLog {

    private final Set<String> words = new LinkedHashSet<>();
    private final Set<String> additions = new HashSet<>();
    private final Set<String> declarations = new LinkedHashSet<>();
    private final Map<String, Kind> names = new LinkedHashMap<>();
    private final List<Cut> cuts = new ArrayList<>();
    private final Set<Unread> lostTypes = new LinkedHashSet<>();
    private final Set<String> errors = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<String> missingHeaders = new LinkedHashSet<>();

    /** What an unknown name was taken for. */
    public enum Kind {
        /** A class, which is only ever pointed to. */
        CLASS("@class %s;", "declared the class "),
        /** A pointer to an object, as the way that it is used shows. */
        OBJECT("typedef id %s;", "declared the type "),
        /** One of the opaque pointers of Core Foundation and its kin. */
        HANDLE("typedef struct truesize_%s *%1$s;", "declared the type "),
        /** A type of unknown size. */
        VALUE("typedef long %s;", "declared the type "),
        STRUCT("struct %s { long unknown; };", "declared struct "),
        CONSTANT("enum { %s = 1 };", "declared the constant "),
        MACRO("#define %s", "defined as empty "),
        FUNCTION_MACRO("#define %s(...)", "defined as empty ");

        private final String template;
        private final String words;

        Kind(String template, String words) {
            this.template = template;
            this.words = words;
        }

        boolean isMacro() {
            return this == MACRO || this == FUNCTION_MACRO;
        }
    }

    /** A declaration that was removed, and why that may matter. */
    record Cut(String path, int line, String reason) {}

    /** Returns true if the log changed. A value can turn out to be an object or a macro, but no other name changes its kind. */
    public boolean assume(String name, Kind kind) {
        Kind known = names.get(name);
        if (known != null && !(known == Kind.VALUE && (kind == Kind.OBJECT || kind == Kind.MACRO))) {
            return false;
        }
        names.put(name, kind);
        words.add(kind.words + name);
        return true;
    }

    /** Returns whether the name had been taken for a class. */
    public boolean forgetClass(String name) {
        return names.remove(name, Kind.CLASS) && words.remove(Kind.CLASS.words + name);
    }

    /** Returns true if this source was not declared before. */
    public boolean declare(String source, String inWords) {
        words.add(inWords);
        return declarations.add(source);
    }

    public void record(String inWords) {
        words.add(inWords);
    }

    /** For a change that only adds to the file, and so hides none of its code. */
    public void recordAddition(String inWords) {
        words.add(inWords);
        additions.add(inWords);
    }

    /** For a change that the user should hear of in every report. */
    public void note(String note) {
        notes.add(note);
    }

    /** Takes each error that a repair is to get round, as its file and message. */
    public void hide(String error) {
        errors.add(error);
    }

    public List<String> hiddenErrors() {
        return List.copyOf(errors);
    }

    public void cut(TranslationUnit.Place place, String reason) {
        cuts.add(new Cut(place.path(), place.line(), reason));
    }

    public void lose(Unread type) {
        lostTypes.add(type);
    }

    /** The source that goes before the user's. */
    public String prelude() {
        return Stream.concat(
                        declarations.stream(),
                        names.entrySet().stream()
                                .map(name -> name.getValue().template.formatted(name.getKey())))
                .map(line -> line + "\n")
                .collect(joining());
    }

    @Nullable
    public Kind kindOf(String name) {
        return names.get(name);
    }

    public Set<String> missingHeaders() {
        return missingHeaders;
    }

    List<Cut> cuts() {
        return cuts;
    }

    public List<Unread> lostTypes() {
        return List.copyOf(lostTypes);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** The first repair that may hide code. */
    public Optional<String> firstThatMayHideCode() {
        return Stream.concat(
                        missingHeaders.stream().map(header -> header + " was not found"),
                        words.stream().filter(one -> !additions.contains(one)).map(one -> "truesize " + one))
                .findFirst();
    }

    public List<String> inWords() {
        return List.copyOf(words);
    }
}

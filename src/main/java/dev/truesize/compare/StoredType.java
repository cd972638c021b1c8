package dev.truesize.compare;

import static dev.truesize.compare.BaselineFormat.loaded;
import static dev.truesize.compare.BaselineFormat.required;
import static dev.truesize.compare.BaselineFormat.stored;
import static dev.truesize.compare.BaselineFormat.unlessEmpty;
import static java.util.Objects.requireNonNullElse;

import dev.truesize.model.InputException;
import dev.truesize.model.Location;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One type as Gson reads and writes it. What a type does not have, or has as most types do, is null and is left out. */
record StoredType(
        @Nullable Long size,
        @Nullable Long align,
        @Nullable Long inferredAlign,
        @Nullable Long block,
        @Nullable Boolean nonTrivial,
        @Nullable String language,
        @Nullable String visibility,
        @Nullable List<@Nullable String> typedefs,
        @Nullable String type,
        @Nullable List<@Nullable String> bases,
        @Nullable Map<String, @Nullable String> members,
        @Nullable List<@Nullable String> fillers,
        @Nullable Map<String, @Nullable String> virtuals,
        @Nullable Map<String, @Nullable BigInteger> enumerators,
        @Nullable List<@Nullable String> gaps) {
    private static final Pattern MEMBER = Pattern.compile(
            "offset (\\d{1,18})(?::([1-7]))?, size (\\d{1,18})(?::([1-7]))?(?:, (.*))?", Pattern.DOTALL);
    private static final Pattern VIRTUAL = Pattern.compile("(?:slot (\\d{1,9})|no slot), (.*)", Pattern.DOTALL);
    private static final String VIRTUAL_BASE = "virtual ";

    static StoredType of(Baseline.Type type) {
        Definition definition = Objects.requireNonNull(type.definition());
        Definition.Aggregate record = definition.form() instanceof Definition.Aggregate own ? own : null;
        return new StoredType(
                Catalog.isTypedef(type) ? null : type.size(),
                statedAlign(definition.form()),
                record != null && record.inferredAlign() ? record.align() : null,
                type.block(),
                (record != null && record.nonTrivial()) ? true : null,
                definition.language() == Definition.Language.C ? null : BaselineFormat.label(definition.language()),
                definition.visibility() == Definition.Visibility.PUBLIC
                        ? null
                        : BaselineFormat.label(definition.visibility()),
                lines(type.typedefs(), name -> name),
                definition.form() instanceof Definition.Typedef typedef ? TypeNotation.write(typedef.target()) : null,
                record == null ? null : lines(record.bases(), Definition.Base::toString),
                record == null && type.members().isEmpty() ? null : stored(type.members(), StoredType::line),
                record == null ? null : lines(record.fillers(), StoredType::line),
                record == null ? null : unlessEmpty(stored(record.virtuals(), StoredType::line)),
                definition.form() instanceof Definition.Enumeration values
                        ? stored(values.enumerators(), value -> value)
                        : null,
                lines(definition.gaps(), gap -> gap));
    }

    private static @Nullable Long statedAlign(Definition.Form form) {
        return switch (form) {
            case Definition.Aggregate record when !record.inferredAlign() -> record.align();
            case Definition.Typedef typedef when typedef.align() != 0 -> typedef.align();
            default -> null;
        };
    }

    static <T> @Nullable List<@Nullable String> lines(List<T> items, Function<T, String> write) {
        return items.isEmpty()
                ? null
                : items.stream().<@Nullable String>map(write).toList();
    }

    private static String line(Baseline.Member member) {
        return member + (member.declared() == null ? "" : ", " + TypeNotation.write(member.declared()));
    }

    private static String line(Definition.Virtual function) {
        return (function.slot() == null ? "no slot" : "slot " + function.slot()) + ", "
                + TypeNotation.write(function.type());
    }

    Baseline.Type load(int version, Location file) {
        Definition definition = version < 3
                ? null
                : new Definition(
                        BaselineFormat.named(requireNonNullElse(language, "c"), Definition.Language.values()),
                        BaselineFormat.named(requireNonNullElse(visibility, "public"), Definition.Visibility.values()),
                        file,
                        form(),
                        items(gaps, gap -> gap));
        boolean isRecord = definition == null || definition.form() instanceof Definition.Aggregate;
        return new Baseline.Type(
                type != null ? 0 : required(size, "size"),
                block,
                items(typedefs, name -> name),
                members == null && !isRecord ? Map.of() : loaded(members, "members", StoredType::member),
                definition);
    }

    private Definition.Form form() {
        if (type != null) {
            return new Definition.Typedef(TypeNotation.parse(type), requireNonNullElse(align, 0L));
        }
        if (enumerators != null) {
            return new Definition.Enumeration(loaded(enumerators, "enumerators", value -> value));
        }
        return new Definition.Aggregate(
                inferredAlign != null ? inferredAlign : required(align, "align"),
                inferredAlign != null,
                items(bases, StoredType::base),
                virtuals == null ? Map.of() : loaded(virtuals, "virtuals", StoredType::virtual),
                items(fillers, StoredType::member),
                requireNonNullElse(nonTrivial, false));
    }

    static <T> List<T> items(@Nullable List<@Nullable String> lines, Function<String, T> read) {
        return lines == null
                ? List.of()
                : lines.stream()
                        .map(line -> read.apply(required(line, "an element of a list")))
                        .toList();
    }

    private static Definition.Base base(String text) {
        boolean virtual = text.startsWith(VIRTUAL_BASE);
        return new Definition.Base(virtual ? text.substring(VIRTUAL_BASE.length()) : text, virtual);
    }

    private static Baseline.Member member(String text) {
        Matcher parts = match(MEMBER, text, "offset and size");
        return new Baseline.Member(
                bits(parts, 1), bits(parts, 3), parts.group(5) == null ? null : TypeNotation.parse(parts.group(5)));
    }

    private static Definition.Virtual virtual(String text) {
        Matcher parts = match(VIRTUAL, text, "virtual function");
        return new Definition.Virtual(
                parts.group(1) == null ? null : Long.valueOf(parts.group(1)), TypeNotation.parse(parts.group(2)));
    }

    private static Matcher match(Pattern form, String text, String what) {
        Matcher parts = form.matcher(text);
        if (!parts.matches()) {
            throw new InputException("the baseline is damaged: '" + text + "' is no " + what);
        }
        return parts;
    }

    private static long bits(Matcher parts, int group) {
        return Byte.SIZE * Long.parseLong(parts.group(group))
                + Long.parseLong(requireNonNullElse(parts.group(group + 1), "0"));
    }
}

package dev.truesize.model.identity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.truesize.model.CType;
import dev.truesize.model.CppClass;
import dev.truesize.model.Field;
import dev.truesize.model.NamedRecord;
import dev.truesize.model.RecordType;
import dev.truesize.model.Scalar;
import dev.truesize.model.Signature;
import dev.truesize.model.objc.ObjCClass;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * Identifies a file's declarations in a recording. Stored recordings depend on it, so it must never change.
 *
 * <p>It covers names, types and attributes as the model reads them, so comments, line endings, paths and the names of
 * typedefs make no difference.
 */
public final class Digest {
    private final IdentityHashMap<RecordType, String> known = new IdentityHashMap<>();

    public static String of(List<NamedRecord> records) {
        Digest digest = new Digest();
        return hash(records.stream()
                .filter(record -> record.role().isInEveryRecording())
                .map(record -> record.name() + "=" + digest.outline(record.type()))
                .collect(joining(";")));
    }

    /** Identifies one type that {@link #of} leaves out, such as a C++ class. */
    public String ofDefinition(NamedRecord record) {
        return hash(record.name() + "=" + outline(record.type()) + sharedAddresses(record.record()));
    }

    /** The outline is older than {@code [[no_unique_address]]}, and cannot change. */
    private static List<String> sharedAddresses(RecordType record) {
        return record.fields().stream()
                .filter(Field::sharesAddress)
                .map(Field::label)
                .toList();
    }

    /** Equal for two types that the model reads alike. */
    public String ofType(CType type) {
        return outline(type);
    }

    /** Equal for two signatures that take and return the same. */
    public String ofSignature(Signature signature) {
        Function<Signature.Parameter, String> describe =
                one -> one.type() == null ? one.typeName() : outline(one.type());
        return signature.parameters().stream()
                        .map(describe)
                        .collect(joining(",", "(", signature.variadic() ? ",...)" : ")"))
                + (signature.result() == null ? "" : describe.apply(signature.result()));
    }

    /** A compiler and a runtime say different things of one class, so the {@code purpose} is part of its digest. */
    public static String ofClasses(String purpose, List<ObjCClass> classes) {
        Digest digest = new Digest();
        StringBuilder text = new StringBuilder(purpose);
        for (ObjCClass one : classes) {
            text.append(';').append(one.name());
            if (one.storage() instanceof ObjCClass.Declared declared) {
                text.append(':').append(one.superclass()).append('/').append(declared.pack());
                declared.inherited().stream()
                        .flatMap(List::stream)
                        .forEach(ivar -> text.append(digest.outline(ivar.field())));
                declared.ivars()
                        .forEach(ivar -> text.append(digest.outline(ivar.field()))
                                .append(ivar.origin().label())
                                .append(ivar.extension()));
            }
        }
        return hash(text.toString());
    }

    private String outline(CType type) {
        return switch (type) {
            case Scalar scalar -> scalar.spelling();
            case CType.Pointer _ -> "*";
            case CType.BitInt integer -> "i" + integer.width();
            case CType.ArrayOf array -> outline(array.element()) + "[" + array.length() + "]";
            case CType.Vector vector -> outline(vector.element()) + "<" + vector.lanes() + ">";
            case CType.Complex complex -> "complex " + outline(complex.part());
            case CType.Atomic atomic -> "atomic " + outline(atomic.value());
            case CType.EnumType enumeration -> outline(enumeration.underlying()) + aligned(enumeration.aligned());
            case CType.Alias alias -> outline(alias.target()) + aligned(alias.aligned());
            case CType.MemberPointer pointer -> "::*" + pointer.toFunction() + pointer.ofClass();
            case CType.Opaque opaque -> "opaque " + opaque.size() + aligned(opaque.align());
            case RecordType bare
            when bare.isBareClass() -> {
                long size = Math.max(1, bare.attributes().aligned());
                yield "opaque " + size + aligned(size);
            }
            case RecordType record -> outlineOf(record);
        };
    }

    private String outlineOf(RecordType record) {
        String outline = known.get(record);
        if (outline == null) {
            RecordType.Attributes attributes = record.attributes();
            StringBuilder text = new StringBuilder(record.kind().keyword());
            text.append(attributes.packed())
                    .append(aligned(attributes.aligned()))
                    .append('/')
                    .append(attributes.pack())
                    .append(attributes.msStruct());
            record.fields().forEach(field -> text.append(outline(field)));
            CppClass cpp = record.asClass();
            cpp.bases()
                    .forEach(base ->
                            text.append(base.virtual() ? ":virtual " : ":").append(outline(base.type())));
            text.append(cpp.virtualMethods().isEmpty() ? "" : " virtual");
            cpp.features().stream().sorted().forEach(feature -> text.append(' ').append(feature));
            outline = hash(text.toString());
            known.put(record, outline);
        }
        return outline;
    }

    private String outline(Field field) {
        return "," + Objects.toString(field.name(), "") + " " + outline(field.type()) + ":"
                + field.bitWidth().orElse(-1) + field.packed() + aligned(field.aligned());
    }

    private static String aligned(long alignment) {
        return alignment == CType.NATURAL ? "" : "@" + alignment;
    }

    private static String hash(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)), 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}

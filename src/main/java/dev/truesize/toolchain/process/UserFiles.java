package dev.truesize.toolchain.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.model.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Collections;
import java.util.Set;

/** Reads the files that users name, with a limit on their size and errors that name the cause. */
public final class UserFiles {
    private static final int MAX_SIZE = 64 << 20;

    private UserFiles() {}

    public static byte[] bytes(Path file) {
        if (Files.isDirectory(file)) {
            throw new InputException(file + ": this is a folder, not a file");
        }
        OutputGuard.reading(file);
        try (InputStream stream = Files.newInputStream(file)) {
            return bytes(stream, file.toString());
        } catch (IOException e) {
            throw new InputException(file + ": " + describe(e), e);
        }
    }

    public static byte[] bytes(InputStream stream, String name) {
        try {
            byte[] content = stream.readNBytes(MAX_SIZE + 1);
            if (content.length > MAX_SIZE) {
                throw new InputException(name + ": larger than the limit of 64 MiB");
            }
            return content;
        } catch (IOException e) {
            throw new InputException(name + ": " + describe(e), e);
        }
    }

    /** The first characters of a file that may be binary and very large, without any byte-order mark. */
    public static String start(Path file) {
        try (InputStream stream = Files.newInputStream(file)) {
            return new String(stream.readNBytes(256), UTF_8).replaceFirst("^[\\uFEFF\\uFFFD\\x00]+", "");
        } catch (IOException e) {
            throw new InputException(file + ": " + describe(e), e);
        }
    }

    public static String text(Path file) {
        return text(bytes(file), file.toString());
    }

    /** UTF-8 text without its byte-order mark. */
    public static String text(byte[] content, String name) {
        String text = new String(content, UTF_8);
        if (text.indexOf('\0') >= 0) {
            throw new InputException(name + ": not a text file, or saved as UTF-16; save it as UTF-8");
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** The one name of a file, whatever links lead to it. For what is not on disk, its absolute path. */
    public static Path realPath(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException _) {
            return file.toAbsolutePath().normalize();
        }
    }

    /** Whether the user may not write a file, or its mode lets nobody, which does not stop the superuser. */
    public static boolean isReadOnly(Path file) {
        try {
            return !Files.isWritable(file)
                    || Collections.disjoint(
                            Files.getPosixFilePermissions(file),
                            Set.of(
                                    PosixFilePermission.OWNER_WRITE,
                                    PosixFilePermission.GROUP_WRITE,
                                    PosixFilePermission.OTHERS_WRITE));
        } catch (IOException _) {
            return true;
        }
    }

    /** An I/O failure in a few plain words. */
    public static String describe(IOException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileSystemException system when system.getReason() != null -> system.getReason();
            default -> String.valueOf(failure.getMessage());
        };
    }
}

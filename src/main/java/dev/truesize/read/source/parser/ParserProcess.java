package dev.truesize.read.source.parser;

import dev.truesize.model.InputException;
import dev.truesize.toolchain.Clang;
import dev.truesize.toolchain.Toolchain;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.process.Conversation;
import dev.truesize.toolchain.process.ToolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A running {@code native/parser/parser.c}, whose libclang is of the same version as clang. */
public final class ParserProcess implements AutoCloseable {
    private static final Pattern MAJOR = Pattern.compile("version (\\d{1,4})");

    /** glibc then puts clang's syntax tree in huge pages, which saves a seventh of a large parse. Other systems ignore it. */
    private static final Map<String, String> HUGE_PAGES =
            Map.of("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x1000000:glibc.malloc.arena_max=1");

    private final Clang clang;
    private final Conversation conversation;

    /** Starts it, and does not wait. */
    ParserProcess(Toolchain toolchain, List<String> arguments) {
        clang = toolchain.clang();
        List<String> command = new ArrayList<>(List.of(
                toolchain.parser().toString(), clang.library().toAbsolutePath().toString()));
        command.addAll(arguments);
        conversation = toolchain.workspace().converse(command, HUGE_PAGES);
    }

    /** libclang's version, in words. */
    public static String version(Toolchain toolchain) {
        try (ParserProcess process = new ParserProcess(toolchain, List.of())) {
            return process.greeting();
        }
    }

    /** Takes the first reply, which is the version. */
    String greeting() {
        String version;
        try {
            version = Reply.text(conversation.exchange());
        } catch (Conversation.Ended e) {
            throw new ToolException("cannot load " + clang.library() + " as libclang: " + e.getMessage(), e);
        }
        Matcher major = MAJOR.matcher(version);
        if (major.find() && Integer.parseInt(major.group(1)) != clang.major()) {
            throw new ToolException(
                    "libclang is version %s but %s is version %s. They must match: set TRUESIZE_CLANG, or unset TRUESIZE_LIBCLANG"
                            .formatted(major.group(1), clang.executable(), clang.major()));
        }
        return version;
    }

    /** Blames the file if the parser crashes or runs into a limit. */
    ByteBuffer exchange(Unit unit, byte[]... request) {
        try {
            return conversation.exchange(request);
        } catch (ToolException e) {
            throw new InputException(
                    unit.name() + ": " + e.getMessage() + ". Does a macro or an include expand without end?", e);
        } catch (Conversation.Ended e) {
            throw new InputException(
                    unit.name() + ": this file crashes clang itself (" + e.getMessage()
                            + "). An expression or a declaration may be nested too deeply",
                    e);
        }
    }

    @Override
    public void close() {
        conversation.close();
    }
}

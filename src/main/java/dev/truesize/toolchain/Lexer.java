package dev.truesize.toolchain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.token.SourceText;
import dev.truesize.token.Token;
import dev.truesize.token.Tokens;
import dev.truesize.toolchain.process.Conversation;
import dev.truesize.toolchain.process.ToolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** clang's lexer, which the parser program runs on any text. It starts with the first question. Thread-safe. */
public final class Lexer {
    /** The files of a project share their headers, so the latest texts are remembered, up to so many bytes. */
    private static final int REMEMBERED_BYTES = 2 << 20;

    /** By the number of libclang's {@code CXTokenKind}, which tells keywords from identifiers. */
    private static final List<Token.Kind> KINDS =
            List.of(Token.Kind.PUNCTUATION, Token.Kind.WORD, Token.Kind.WORD, Token.Kind.LITERAL, Token.Kind.COMMENT);

    private static final String BYTE_ORDER_MARK = new String("\uFEFF".getBytes(UTF_8), ISO_8859_1);
    private static final Pattern LINE_SPLICE = Pattern.compile("\\\\[ \\t]*(?:\\r\\n?|\\n)");

    private final Toolchain toolchain;
    private final LinkedHashMap<String, SourceText> latest = new LinkedHashMap<>(16, 0.75f, true);
    private long rememberedBytes;
    private @Nullable Conversation process;

    Lexer(Toolchain toolchain) {
        this.toolchain = toolchain;
    }

    public SourceText lex(String text) {
        return lexBytes(asBytes(text));
    }

    /** The tokens of a fragment, such as a declaration or the name of a type. */
    public Tokens code(String text) {
        return lex(text).code();
    }

    /** As {@link #code(String)}, but a process that is already running does any lexing. */
    public Tokens code(String text, Function<byte[], ByteBuffer> running) {
        return lexBytes(asBytes(text), running).code();
    }

    /** {@code bytes} has a character for each byte of a file, as clang's offsets count. */
    public SourceText lexBytes(String bytes) {
        return lexBytes(bytes, this::exchange);
    }

    private static String asBytes(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    private synchronized SourceText lexBytes(String bytes, Function<byte[], ByteBuffer> running) {
        SourceText text = latest.get(bytes);
        if (text == null) {
            while (rememberedBytes > REMEMBERED_BYTES) {
                rememberedBytes -= latest.pollFirstEntry().getKey().length();
            }
            text = ask(bytes.startsWith(BYTE_ORDER_MARK) ? "   " + bytes.substring(3) : bytes, running);
            latest.put(bytes, text);
            rememberedBytes += bytes.length();
        }
        return text;
    }

    private static SourceText ask(String text, Function<byte[], ByteBuffer> running) {
        byte[] bytes = text.getBytes(ISO_8859_1);
        ByteBuffer reply = running.apply(bytes);
        List<List<Token>> lines = new ArrayList<>();
        List<Token> comments = new ArrayList<>();
        boolean startsLine = true;
        for (int end = 0; reply.hasRemaining(); ) {
            Token.Kind kind = KINDS.get(reply.getInt());
            int line = reply.getInt();
            int start = reply.getInt();
            String gap = withoutSplices(text.substring(end, start));
            startsLine |= gap.contains("\n") || gap.contains("\r");
            end = reply.getInt();
            Token token =
                    new Token(kind, withoutSplices(new String(bytes, start, end - start, UTF_8)), start, end, line);
            if (kind == Token.Kind.COMMENT) {
                comments.add(token);
            } else if (startsLine) {
                lines.add(new ArrayList<>(List.of(token)));
                startsLine = false;
            } else if (token.isWord() && lines.getLast().getLast().is("@")) {
                Token at = lines.getLast().removeLast();
                lines.getLast().add(new Token(at.kind(), "@" + token.text(), at.start(), end, line));
            } else {
                lines.getLast().add(token);
            }
        }
        return SourceText.of(lines, comments);
    }

    private static String withoutSplices(String text) {
        return text.contains("\\") ? LINE_SPLICE.matcher(text).replaceAll("") : text;
    }

    private ByteBuffer exchange(byte[] text) {
        String library = toolchain.clang().library().toAbsolutePath().toString();
        try {
            if (process == null) {
                process = toolchain
                        .workspace()
                        .converse(List.of(toolchain.parser().toString(), library, "--tokens"));
                // The first reply is libclang's version.
                var _ = process.exchange();
            }
            return process.exchange(text);
        } catch (Conversation.Ended e) {
            process = null;
            throw new ToolException("cannot lex with " + library + ": " + e.getMessage(), e);
        }
    }
}

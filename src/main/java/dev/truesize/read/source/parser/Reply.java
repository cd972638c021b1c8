package dev.truesize.read.source.parser;

import static dev.truesize.jextract.libclang.Index_h.CXEval_Float;
import static dev.truesize.jextract.libclang.Index_h.CXEval_Int;
import static dev.truesize.jextract.libclang.Index_h.CXEval_StrLiteral;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.model.declared.Symbols;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reads the replies of one parse, as {@code native/parser/answers.h} writes them. */
final class Reply {
    private static final int END_OF_LIST = -1;
    private static final int SAME_FILE = -1;

    private final TranslationUnit owner;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Integer, List<Integer>> numbersByKind = new HashMap<>();
    private final Map<String, String> paths = new HashMap<>();
    private ByteBuffer bytes = ByteBuffer.allocate(0);
    private String lastPath = "";

    Reply(TranslationUnit owner) {
        this.owner = owner;
    }

    /** Goes on to the next reply. */
    Reply from(ByteBuffer next) {
        bytes = next;
        return this;
    }

    /** Cursors and types number their kinds apart. */
    static int kindOf(Node node) {
        return node instanceof Cursor ? node.kind() : ~node.kind();
    }

    /** The numbers of the nodes of this one's kind that have been named so far, in rising order. */
    List<Integer> numbersOfKind(Node node) {
        return numbersByKind.computeIfAbsent(kindOf(node), _ -> new ArrayList<>());
    }

    int integer() {
        return bytes.getInt();
    }

    long longInteger() {
        return bytes.getLong();
    }

    boolean truth() {
        return integer() != 0;
    }

    String text() {
        return text(bytes);
    }

    static String text(ByteBuffer from) {
        return new String(block(from), UTF_8);
    }

    /** What is left of the reply. */
    ByteBuffer rest() {
        return bytes;
    }

    byte[] block() {
        return block(bytes);
    }

    private static byte[] block(ByteBuffer from) {
        byte[] block = new byte[from.getInt()];
        from.get(block);
        return block;
    }

    Cursor cursor() {
        return (Cursor) known(new Cursor(owner, integer(), integer(), longInteger()));
    }

    ClangType type() {
        return (ClangType) known(new ClangType(owner, integer(), integer(), longInteger()));
    }

    private Node known(Node node) {
        int number = node.number();
        if (number == nodes.size()) {
            nodes.add(node);
            numbersOfKind(node).add(number);
        }
        return nodes.get(number);
    }

    List<Cursor> cursors() {
        return list(Reply::cursor);
    }

    <T> List<T> list(Function<Reply, T> element) {
        List<T> elements = new ArrayList<>();
        while (!skips(END_OF_LIST)) {
            elements.add(element.apply(this));
        }
        return List.copyOf(elements);
    }

    TranslationUnit.Place place() {
        int line = integer();
        int offset = integer();
        if (!skips(SAME_FILE)) {
            lastPath = paths.computeIfAbsent(text(), path -> path);
        }
        return new TranslationUnit.Place(lastPath, line, offset);
    }

    TranslationUnit.Diagnostic diagnostic() {
        return new TranslationUnit.Diagnostic(place(), text(), truth());
    }

    Symbols.Value value() {
        int kind = integer();
        if (kind == CXEval_Int()) {
            return new Symbols.Value.Whole(
                    truth() ? new BigInteger(Long.toUnsignedString(longInteger())) : BigInteger.valueOf(longInteger()));
        }
        if (kind == CXEval_Float()) {
            return new Symbols.Value.Real(bytes.getDouble());
        }
        return kind == CXEval_StrLiteral() ? new Symbols.Value.Text(text()) : new Symbols.Value.Unknown();
    }

    private boolean skips(int mark) {
        boolean found = bytes.getInt(bytes.position()) == mark;
        if (found) {
            bytes.getInt();
        }
        return found;
    }
}

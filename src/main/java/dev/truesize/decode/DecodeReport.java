package dev.truesize.decode;

import dev.truesize.report.Json;
import dev.truesize.report.Style;
import dev.truesize.report.Table;
import dev.truesize.report.Words;
import java.io.PrintWriter;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** A decoded dump. */
public record DecodeReport(Decoded decoded) {
    public void printText(PrintWriter out, Style style) {
        out.println(style.bold(decoded.type()) + " at " + address() + " on " + decoded.target());
        Table table = new Table(">><<<");
        table.row(style::dim, "offset", "size", "type", "member", "value");
        for (Decoded.Value value : decoded.values()) {
            table.row(
                    value.text() == null ? style::dim : UnaryOperator.identity(),
                    Words.offset(value.bitOffset(), value.bitField()),
                    Words.size(value.bitSize(), value.bitField()),
                    value.typeName(),
                    value.path(),
                    Objects.requireNonNullElse(value.text(), "(not in the dump)"));
        }
        table.print(out, "  ");
        if (!decoded.isComplete()) {
            out.println(style.notable("The dump ends after %s of %s bytes. x/%sgx shows them all."
                    .formatted(decoded.dump().length(), decoded.size(), Math.ceilDiv(decoded.size(), Long.BYTES))));
        }
    }

    public void printJson(PrintWriter out) {
        Json.document(
                out,
                json -> json.put("target", decoded.target().name())
                        .put("type", decoded.type())
                        .put("address", address())
                        .put("size", decoded.size())
                        .put("dumped", decoded.dump().length())
                        .put("complete", decoded.isComplete())
                        .objects(
                                "fields",
                                decoded.values(),
                                value -> json.put("name", value.path())
                                        .put("type", value.typeName())
                                        .put("bitOffset", value.bitOffset())
                                        .put("bitSize", value.bitSize())
                                        .put("value", value.text())));
    }

    private String address() {
        return "0x" + Long.toHexString(decoded.dump().address());
    }
}

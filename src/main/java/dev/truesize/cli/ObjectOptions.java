package dev.truesize.cli;

import dev.truesize.layout.ObjCClassLayouts;
import dev.truesize.model.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** What only a running program knows about its objects. */
final class ObjectOptions {
    private static final Pattern SIZED_CLASS = Pattern.compile("\\s*([^=\\s]+)\\s*=\\s*(\\d{1,9})\\s*");

    @Option(
            names = "--superclass-size",
            paramLabel = "CLASS=N",
            split = ",",
            description = "Where the last ivar of a framework class ends, such as UIView=400. Repeatable.")
    private List<String> sizes = new ArrayList<>();

    @Option(
            names = "--extra-bytes",
            paramLabel = "N",
            description = "Bytes added to each object, as by class_createInstance.")
    private int extraBytes;

    ObjCClassLayouts.Assumptions assumptions() {
        if (extraBytes < 0) {
            throw new InputException("--extra-bytes cannot be negative");
        }
        Map<String, Long> byName = new HashMap<>();
        for (String size : sizes) {
            Matcher parts = SIZED_CLASS.matcher(size);
            if (!parts.matches()) {
                throw new InputException(
                        "--superclass-size takes a class and a number of bytes, such as UIView=400, not '" + size
                                + "'");
            }
            byName.put(parts.group(1), Long.parseLong(parts.group(2)));
        }
        return new ObjCClassLayouts.Assumptions(byName, extraBytes);
    }
}

package dev.truesize.cli;

import dev.truesize.layout.objc.ObjCClassLayouts;
import dev.truesize.model.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What only a running program knows about its objects. */
final class ObjectOptions {
    private static final Pattern SIZED_CLASS = Pattern.compile("\\s*([^=\\s]+)\\s*=\\s*(\\d{1,9})\\s*");
    private final List<String> sizes = new ArrayList<>();

    private int extraBytes;

    void declare(Options options) {
        options.repeated(
                        "--superclass-size",
                        "CLASS=N",
                        String.class,
                        sizes::addAll,
                        "Where the last ivar of a framework class ends, such as UIView=400. Repeatable.")
                .splitRegex(",");
        options.single(
                "--extra-bytes",
                "N",
                Integer.class,
                given -> extraBytes = given,
                "Bytes added to each object, as by class_createInstance.");
    }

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

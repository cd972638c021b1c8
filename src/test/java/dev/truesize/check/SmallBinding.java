package dev.truesize.check;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.io.File;
import java.nio.file.Path;
import java.util.List;

/** A header and one class named {@code Api}, in a test's folder. */
record SmallBinding(Path header, String classPath) {
    static SmallBinding ofFfm(Path folder, String header, String members) {
        Tools.write(folder.resolve("src/Api.java"), """
                import java.lang.foreign.*;
                import java.lang.invoke.*;
                import static java.lang.foreign.MemoryLayout.*;
                import static java.lang.foreign.ValueLayout.*;
                import static java.lang.foreign.FunctionDescriptor.*;
                @SuppressWarnings("restricted") class Api {
                    static MethodHandle link(String name, FunctionDescriptor type, Linker.Option... options) {
                        return Linker.nativeLinker().downcallHandle(Linker.nativeLinker().defaultLookup().findOrThrow(name), type, options);
                    }
                    %s
                }""".formatted(members));
        return new SmallBinding(
                Tools.write(folder.resolve("api.h"), header),
                Tools.javac(folder.resolve("src")).toString());
    }

    /** {@code source} is the whole file but for JNA's imports. */
    static SmallBinding ofJna(Path folder, String header, String source) {
        Tools.write(
                folder.resolve("src/Api.java"),
                "import com.sun.jna.*;\nimport com.sun.jna.ptr.*;\nimport com.sun.jna.win32.*;\n" + source);
        Path jna = Tools.corpus("jna");
        return new SmallBinding(
                Tools.write(folder.resolve("api.h"), header),
                Tools.javac(folder.resolve("src"), "-cp", jna.toString()) + File.pathSeparator + jna);
    }

    Truesize.Run check(String targets, Object... more) {
        return Truesize.run("check", header, "-cp", classPath, "--target", targets, List.of(more));
    }

    /** Each as {@code Api#name error wrong kind}. */
    List<String> findings(String target, Object... more) {
        return Truesize.objects(check(target, "--format", "json", List.of(more)).json(), "findings").stream()
                .map(one -> String.join(
                        " ",
                        one.get("layout").getAsString(),
                        one.get("severity").getAsString(),
                        one.get("grade").getAsString()))
                .toList();
    }
}

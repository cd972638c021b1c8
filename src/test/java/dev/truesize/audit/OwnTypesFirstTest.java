package dev.truesize.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An audit of a binary leads with what its author can change. */
class OwnTypesFirstTest {
    @Test
    void theProgramsTypeComesBeforeALibrarysThatWouldSaveMore(@TempDir Path folder) {
        Tools.write(
                folder.resolve("usr/include/wasteful.h"),
                "struct wasteful { char a; long b; char c; long d; char e; long f; char g; long h; char i; long j; };");
        Path source = Tools.write(folder.resolve("own.cpp"), """
                #include "usr/include/wasteful.h"
                namespace std { struct standard { char a; long b; char c; long d; char e; long f; char g; long h; }; }
                struct own { char a; long b; char c; long d; char e; };
                wasteful first; std::standard second; own third;
                """);
        Path object = folder.resolve("own.o");
        Tools.clang(Tools.HOST, "-g", "-c", source, "-o", object);
        assertThat(Truesize.run("audit", object).exits(0).text())
                .containsSubsequence("struct own", "struct wasteful", "struct std::standard");
    }
}

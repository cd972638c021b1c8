package dev.truesize.read.jvm.style;

import dev.truesize.binding.JavaClass;
import dev.truesize.read.jvm.code.ClassFiles;
import dev.truesize.read.jvm.code.LinkSites;
import dev.truesize.read.jvm.code.MemberRef;
import java.lang.classfile.MethodModel;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The class files, read once the first reader needs them. */
final class Bytecode {
    private final List<Path> classPath;
    private @Nullable ClassFiles files;
    private @Nullable LinkSites sites;

    Bytecode(List<Path> classPath) {
        this.classPath = classPath;
    }

    ClassFiles files() {
        if (files == null) {
            files = ClassFiles.read(classPath);
        }
        return files;
    }

    LinkSites sites() {
        if (sites == null) {
            sites = new LinkSites(files());
        }
        return sites;
    }

    MethodModel method(JavaClass owner, JavaClass.Member member) {
        return files().resolve(new MemberRef(owner.name(), member.name(), member.descriptor()))
                .orElseThrow();
    }
}

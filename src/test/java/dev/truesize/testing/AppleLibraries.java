package dev.truesize.testing;

import dev.truesize.toolchain.SystemHeaders;
import dev.truesize.toolchain.process.Host;
import java.nio.file.Path;
import java.util.List;

/** Text stubs to link Apple programs against where there is no SDK. Such a program cannot run here. */
public final class AppleLibraries {
    private AppleLibraries() {}

    /** The linker's flags; none on a Mac, which has the real libraries. */
    public static List<String> flags(Path folder) {
        if (Host.current().isMac()) {
            return List.of();
        }
        Tools.write(folder.resolve("libobjc.tbd"), stub("/usr/lib/libobjc.A.dylib", """
            objc-classes: [ NSObject ]
            symbols: [ __objc_empty_cache, _class_copyIvarList, _class_createInstance, _class_getInstanceSize,
                       _class_getName, _class_getSuperclass, _class_isMetaClass, _class_respondsToSelector,
                       _ivar_getName, _ivar_getOffset, _objc_getClass, _objc_msgSend, _object_dispose,
                       _object_getClass, _sel_registerName ]
            """));
        Tools.write(
                folder.resolve("Foundation.framework/Foundation.tbd"),
                stub("/System/Library/Frameworks/Foundation.framework/Foundation", "symbols: [ _NSLog ]"));
        return List.of(
                "-L" + SystemHeaders.zigLibc(Host.current()).orElseThrow().resolve("darwin"),
                "-L" + folder,
                "-F" + folder);
    }

    private static String stub(String installName, String exports) {
        String targets = "targets: [ x86_64-macos, arm64-macos ]\n";
        return "--- !tapi-tbd\ntbd-version: 4\n" + targets + "install-name: '" + installName + "'\nexports:\n  - "
                + targets + exports.indent(4) + "...\n";
    }
}

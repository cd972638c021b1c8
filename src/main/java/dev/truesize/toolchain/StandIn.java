package dev.truesize.toolchain;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Small substitutes for Apple's frameworks, for a machine without the SDK. They give no framework class a size. */
public final class StandIn {
    /** What the paths of the stand-in's headers start with, as users see them. */
    public static final String DISPLAY_PREFIX = "<stand-in>/";
    /** The file that declares what a user's source lacks. */
    public static final String PRELUDE = "truesize-prelude.h";

    private static final Pattern PATH =
            Pattern.compile(".*/truesize-\\d+/\\d+/(?:native/stand-in/(.*)|(" + PRELUDE + "))");
    private static final List<String> FILES = Stream.of(
                    "Foundation/Foundation.h",
                    "Foundation/Annotations.h",
                    "Foundation/Geometry.h",
                    "Foundation/System.h",
                    "Foundation/Versions.h",
                    "TargetConditionals.h",
                    "UIKit/UIKit.h",
                    "AppKit/AppKit.h",
                    "objc/objc.h",
                    "objc/NSObject.h",
                    "objc/runtime.h")
            .map(name -> "stand-in/" + name)
            .toList();
    /** Frameworks whose umbrella header only brings in Foundation. Their classes are declared as they are met. */
    private static final List<String> LIKE_FOUNDATION = List.of(
            "AVFoundation",
            "AVKit",
            "AudioToolbox",
            "CFNetwork",
            "CloudKit",
            "CommonCrypto",
            "Contacts",
            "CoreBluetooth",
            "CoreData",
            "CoreFoundation",
            "CoreGraphics",
            "CoreImage",
            "CoreLocation",
            "CoreMedia",
            "CoreMotion",
            "CoreText",
            "CoreVideo",
            "ImageIO",
            "MapKit",
            "Metal",
            "MetalKit",
            "MobileCoreServices",
            "Photos",
            "QuartzCore",
            "SceneKit",
            "Security",
            "SpriteKit",
            "StoreKit",
            "SystemConfiguration",
            "UserNotifications",
            "WatchKit",
            "WebKit",
            "XCTest");

    private static final Map<String, String> FORWARDED = Map.of(
            "Cocoa/Cocoa.h",
            "AppKit/AppKit.h",
            "objc/message.h",
            "objc/runtime.h",
            "objc/objc-runtime.h",
            "objc/runtime.h",
            "malloc/malloc.h",
            "stddef.h",
            "Availability.h",
            "Foundation/Annotations.h",
            "os/lock.h",
            "Foundation/System.h",
            "Foundation/NSObject.h",
            "Foundation/Foundation.h",
            "dispatch/dispatch.h",
            "Foundation/Foundation.h");

    private static final int NEWEST_SYSTEM = 26;
    private static final Pattern VERSION = Pattern.compile(
            "(?:__(?:IPHONE|TVOS|WATCHOS|MAC)|MAC_OS(?:_X)?_VERSION)_\\d\\d?_\\d\\d?|__[A-Z]+_OS_\\w*VERSION\\w*");

    private StandIn() {}

    public static boolean hasFramework(String name) {
        return LIKE_FOUNDATION.contains(name)
                || List.of("Foundation", "UIKit", "AppKit", "Cocoa").contains(name);
    }

    /** Whether the stand-in defines this macro, or knows that the real SDK leaves it undefined. */
    public static boolean knowsMacro(String name) {
        return Macros.KNOWN.contains(name) || VERSION.matcher(name).matches();
    }

    /** Whether {@code __has_include} gives the same for this header as it does with the real SDK. */
    public static boolean settles(String header) {
        return header.matches("(Foundation|UIKit|AppKit|Cocoa)/\\1\\.h|TargetConditionals\\.h|os/lock\\.h");
    }

    private static final class Macros {
        static final Set<String> KNOWN = Pattern.compile("(?m)^#(?:define|undef) (\\w+)|^ \\* - (\\w+)")
                .matcher(FILES.stream().map(Toolchain::nativeText).collect(joining("\n")))
                .results()
                .map(found -> Objects.requireNonNullElse(found.group(1), found.group(2)))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** A macro for each release that a system could have had, with the number that Apple's scheme gives it. */
    private static String versions() {
        StringBuilder macros = new StringBuilder("#ifndef __IPHONE_2_0\n");
        for (int major = 1; major <= NEWEST_SYSTEM; major++) {
            for (int minor = 0; minor <= (major == 10 ? 16 : 7); minor++) {
                int number = major * 10_000 + minor * 100;
                for (String system : List.of("IPHONE", "TVOS", "WATCHOS")) {
                    macros.append("#define __%s_%s_%s %s\n".formatted(system, major, minor, number));
                }
                if (major >= 10) {
                    macros.append("#define __MAC_%s_%s %s\n#define MAC_OS%s_VERSION_%1$s_%2$s %3$s\n"
                            .formatted(
                                    major,
                                    minor,
                                    major == 10 && minor < 10 ? 1000 + minor * 10 : number,
                                    major == 10 ? "_X" : ""));
                }
            }
        }
        return macros + "#endif\n";
    }

    /** The folder to search last. Only a Mac has AppKit, and a system that is not Apple's poses as one. */
    static Path unpack(Toolchain toolchain, boolean withAppKit) {
        Path folder = toolchain
                .nativeFolder(FILES.stream()
                        .filter(name -> withAppKit || !name.contains("AppKit"))
                        .toList())
                .resolve("stand-in");
        Toolchain.writeFile(folder.resolve("Foundation/Releases.h"), versions());
        Map<String, String> forwarded = new HashMap<>(FORWARDED);
        forwarded.values().removeIf(target -> !withAppKit && target.startsWith("AppKit"));
        LIKE_FOUNDATION.forEach(name -> forwarded.put(name + "/" + name + ".h", "Foundation/Foundation.h"));
        forwarded.forEach((name, target) -> Toolchain.writeFile(folder.resolve(name), "#include <" + target + ">\n"));
        return folder;
    }

    /** The name to show for one of the stand-in's files; empty for any other. */
    static Optional<String> displayName(String path) {
        Matcher ours = PATH.matcher(path);
        return ours.matches()
                ? Optional.of(DISPLAY_PREFIX + Objects.requireNonNullElse(ours.group(1), PRELUDE))
                : Optional.empty();
    }
}

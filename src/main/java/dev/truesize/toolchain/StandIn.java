package dev.truesize.toolchain;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Small substitutes for Apple's frameworks, for a machine without the SDK. They give no framework class a size. */
public final class StandIn {
    /** What the paths of its headers start with, as users see them. */
    public static final String DISPLAY_PREFIX = "<stand-in>/";
    /** The file that declares what a user's source lacks. */
    public static final String PRELUDE = "truesize-prelude.h";

    private static final Pattern PATH =
            Pattern.compile(".*/truesize-\\d+/\\d+/(?:native/stand-in/(.*)|(" + PRELUDE + "))");
    private static final List<String> FILES = Stream.of(
                    "Foundation/Foundation.h",
                    "Foundation/Annotations.h",
                    "Foundation/Geometry.h",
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
            "TargetConditionals.h",
            "Foundation/Annotations.h",
            "Foundation/NSObject.h",
            "Foundation/Foundation.h",
            "dispatch/dispatch.h",
            "Foundation/Foundation.h");

    private StandIn() {}

    public static boolean hasFramework(String name) {
        return LIKE_FOUNDATION.contains(name)
                || List.of("Foundation", "UIKit", "AppKit", "Cocoa").contains(name);
    }

    /** The folder to search last. */
    static Path unpack(Toolchain toolchain) {
        Path folder = toolchain.nativeFolder(FILES).resolve("stand-in");
        Map<String, String> forwarded = new HashMap<>(FORWARDED);
        LIKE_FOUNDATION.forEach(name -> forwarded.put(name + "/" + name + ".h", "Foundation/Foundation.h"));
        forwarded.forEach((name, target) -> Toolchain.writeFile(folder.resolve(name), "#include <" + target + ">\n"));
        return folder;
    }

    /** The name to show for one of its files; empty for any other. */
    static Optional<String> displayName(String path) {
        Matcher ours = path.contains("/truesize-") ? PATH.matcher(path) : null;
        return ours != null && ours.matches()
                ? Optional.of(DISPLAY_PREFIX + Objects.requireNonNullElse(ours.group(1), PRELUDE))
                : Optional.empty();
    }
}

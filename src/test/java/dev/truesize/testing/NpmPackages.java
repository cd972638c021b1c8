package dev.truesize.testing;

import java.nio.file.Files;
import java.nio.file.Path;

/** Programs that Apple's Swift compiler built. npm fetches each once, into {@code target/corpus}. */
public final class NpmPackages {
    private static final Path FOLDER = Path.of("target/corpus/npm");

    private NpmPackages() {}

    public static Path swiftLint() {
        return member("@expo/swiftlint@0.57.1", "package/bin/darwin-arm64/swiftlint");
    }

    /** The xcframework of the release build, with its dSYMs. */
    public static Path expoModulesCore() {
        return expoFramework("expo-modules-core@59.0.6", "ExpoModulesCore");
    }

    /** Views of SwiftUI, which hold that framework's frozen types. */
    public static Path expoUi() {
        return expoFramework("@expo/ui@58.0.6", "ExpoUI");
    }

    /** Static libraries for iOS, tvOS and their simulators. */
    public static Path smartlook() {
        return member("react-native-smartlook-analytics@2.1.21", "package/ios/SmartlookAnalytics.xcframework");
    }

    private static synchronized Path expoFramework(String spec, String name) {
        Path archive = member(spec, "package/prebuilds/output/release/xcframeworks/" + name + ".tar.gz");
        Path framework = archive.resolveSibling(name + ".xcframework");
        if (!Files.exists(framework)) {
            Tools.succeed("tar", "xzf", archive, "-C", archive.getParent());
        }
        return framework;
    }

    private static synchronized Path member(String spec, String path) {
        Path folder = FOLDER.resolve(spec.replaceAll("\\W+", "-").replaceFirst("^-", ""))
                .toAbsolutePath();
        Path member = folder.resolve(path);
        if (!Files.exists(member)) {
            Tools.write(folder.resolve("spec"), spec);
            String tarball = Tools.succeed(Tools.program("npm"), "pack", "--silent", "--pack-destination", folder, spec)
                    .strip();
            Tools.succeed("tar", "xzf", folder.resolve(tarball), "-C", folder, path);
        }
        return member;
    }
}

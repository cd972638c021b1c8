package dev.truesize.read.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.truesize.testing.Tools;
import dev.truesize.testing.Truesize;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An Xcode project is read for the systems that it builds for. */
class XcodeProjectTest {
    private static final String PROJECT = "App.xcodeproj/project.pbxproj";

    @TempDir
    Path folder;

    private void write(String name, String text) {
        Tools.write(folder.resolve(name), text + "\r\n");
    }

    private static List<String> targets(Object... arguments) {
        Truesize.Run run =
                Truesize.run("audit", "--format", "json", List.of(arguments)).exits(0);
        return Truesize.objects(run.json(), "targets").stream()
                .map(target -> target.get("target").getAsString())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            App.xcodeproj/project.pbxproj | buildSettings = { SDKROOT = iphoneos; };              | arm64-ios
            App.xcodeproj/project.pbxproj | SDKROOT = "watchos10.0";                              | arm64_32-watchos
            App.xcodeproj/project.pbxproj | SDKROOT = auto; SUPPORTED_PLATFORMS = "iphoneos macosx"; | arm64-macos arm64-ios
            App.xcodeproj/project.pbxproj | APP_SDK = iphoneos; SDKROOT = "$(APP_SDK)";           | arm64-ios
            Config/Base.xcconfig          | SDKROOT=iphoneos // SDKROOT = watchos                 | arm64-ios
            """)
    void theSdkChoosesTheTarget(String file, String settings, String expected) {
        write("App/main.m", "struct s { char c; long l; };");
        write(file, settings);

        assertThat(targets(folder)).containsExactly(expected.split(" ", -1));
    }

    @Test
    void theOutermostProjectDecidesUnlessTheUserDoes() {
        write("App/main.m", "struct s { char c; long l; };");
        write(PROJECT, "SDKROOT = iphoneos;");
        write("Pods/Pods.xcodeproj/project.pbxproj", "SDKROOT = watchos;");

        assertThat(targets(folder)).containsExactly("arm64-ios");
        assertThat(targets(folder.resolve("App"))).containsExactly("arm64-ios");
        assertThat(targets(folder, "--target", "x86_64-macos")).containsExactly("x86_64-macos");
    }

    @Test
    void aPortableLibraryWithAnExampleForIosStaysOnTheHost() {
        write("lib.c", "struct s { char c; long l; };");
        write("example/" + PROJECT, "SDKROOT = iphoneos;");

        assertThat(targets(folder)).containsExactly(Tools.HOST.name());
    }

    @Test
    void aSystemWithNoTargetIsCounted() {
        write("App/main.m", "struct s { char c; long l; };");
        write(PROJECT, "SDKROOT = appletvos;");

        assertThat(Truesize.run("audit", folder, "--strict").exits(3).text()).contains("the build for appletvos");
    }
}

package dev.truesize.read.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.truesize.model.Location;
import dev.truesize.model.declared.Unread;
import dev.truesize.target.Target;
import dev.truesize.target.Targets;
import dev.truesize.toolchain.Unit;
import dev.truesize.toolchain.process.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads build settings from Xcode's {@code project.pbxproj} and {@code .xcconfig} files. */
final class XcodeSettings {
    private static final Pattern REFERENCE = Pattern.compile("\\$[({](\\w+)[)}]");

    private XcodeSettings() {}

    /** The values of {@code SDKROOT}, with the target that each is read for. */
    @SuppressWarnings("ImmutableEnumChecker") // A Target is a record of immutable values.
    enum Sdk {
        MACOSX(Targets.ARM64_MACOS),
        IPHONEOS(Targets.ARM64_IOS),
        IPHONESIMULATOR(Targets.ARM64_IOS),
        WATCHOS(Targets.ARM64_32_WATCHOS),
        WATCHSIMULATOR(Targets.ARM64_32_WATCHOS),
        APPLETVOS(Targets.ARM64_IOS),
        XROS(Targets.ARM64_IOS),
        DRIVERKIT(Targets.ARM64_MACOS);

        private final Target target;

        Sdk(Target target) {
            this.target = target;
        }

        boolean hasOwnTarget() {
            return this != APPLETVOS && this != XROS && this != DRIVERKIT;
        }

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The SDKs that a project builds with, and a file that names each. */
    record Sdks(Map<Sdk, Path> files) {
        /** Empty for macOS alone, whose processor is better left to the host. */
        List<Target> targets() {
            List<Target> targets = Targets.ALL.stream()
                    .filter(target -> files.keySet().stream().anyMatch(sdk -> sdk.target.equals(target)))
                    .toList();
            return targets.equals(List.of(Targets.ARM64_MACOS)) ? List.of() : targets;
        }

        /** The SDKs for which this target only stands in, unless the project builds for the target as well. */
        List<Unread> unread(Target target) {
            List<Map.Entry<Sdk, Path>> read = files.entrySet().stream()
                    .filter(entry -> entry.getKey().target.equals(target))
                    .toList();
            return read.stream().anyMatch(entry -> entry.getKey().hasOwnTarget())
                    ? List.of()
                    : read.stream()
                            .<Unread>map(entry -> new Unread.Files(
                                    "the build for " + entry.getKey().label(),
                                    new Location(entry.getValue().toString(), 0),
                                    "truesize has no such target, and read it for " + target))
                            .toList();
        }
    }

    /**
     * The SDKs of the outermost Xcode projects in some folders. Many a portable C library carries an Xcode project too, so
     * without Objective-C a project counts only if it is at the top of a folder and does not build for macOS.
     */
    static Sdks sdks(List<Path> folders, List<Path> everyFile, Predicate<Path> wanted, BooleanSupplier holdsObjC) {
        Map<Sdk, Path> all = new EnumMap<>(Sdk.class);
        for (Path folder : folders) {
            Path root = Unit.absolute(folder);
            List<Path> files = everyFile.stream()
                    .filter(file -> file.endsWith("project.pbxproj") || isConfiguration(file))
                    .filter(file -> Unit.absolute(file).startsWith(root) && wanted.test(file))
                    .toList();
            List<Path> projects = outermost(files.stream().filter(file -> !isConfiguration(file)));
            Map<Sdk, Path> found = sdksIn(projects.isEmpty() ? projectsBeside(root) : projects, files);
            if (found.isEmpty()) {
                found = sdksIn(
                        files.stream().filter(XcodeSettings::isConfiguration).toList(), files);
            }
            boolean isAtTop = projects.stream()
                    .allMatch(file -> root.relativize(Unit.absolute(file)).getNameCount() <= 2);
            if (!found.isEmpty() && ((isAtTop && !found.containsKey(Sdk.MACOSX)) || holdsObjC.getAsBoolean())) {
                all.putAll(found);
            }
        }
        return new Sdks(all);
    }

    /** Every value that a file gives a setting, in any configuration. */
    static List<String> values(String setting, Path file) {
        Pattern assignment = Pattern.compile("(?:^|[\\s{;])" + setting + "\\s*=\\s*\"?([^\";\\x00]*)");
        return new String(UserFiles.bytes(file), UTF_8)
                .replace("\uFEFF", "")
                .lines()
                .map(line -> line.split("//", 2)[0])
                .flatMap(line -> assignment.matcher(line).results())
                .map(found -> found.group(1).strip())
                .toList();
    }

    /** A project for several systems sets {@code SDKROOT} to {@code auto}. A value may end in the SDK's version. */
    private static Map<Sdk, Path> sdksIn(List<Path> files, List<Path> everySettingsFile) {
        Map<Sdk, Path> sdks = new EnumMap<>(Sdk.class);
        for (Path file : files) {
            List<String> names = new ArrayList<>();
            values("SDKROOT", file).forEach(value -> names.addAll(expanded(value, everySettingsFile)));
            if (names.contains("auto")) {
                values("SUPPORTED_PLATFORMS", file).forEach(list -> names.addAll(List.of(list.split(" ", -1))));
            }
            for (String name : names) {
                String last = name.substring(name.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
                Arrays.stream(Sdk.values())
                        .filter(sdk -> last.startsWith(sdk.label()))
                        .forEach(sdk -> sdks.putIfAbsent(sdk, file));
            }
        }
        return sdks;
    }

    /** A value such as {@code $(APP_SDK)} stands for those of another setting. */
    private static List<String> expanded(String value, List<Path> files) {
        Matcher reference = REFERENCE.matcher(value);
        return reference.matches()
                ? files.stream()
                        .flatMap(file -> values(reference.group(1), file).stream())
                        .toList()
                : List.of(value);
    }

    /** Deeper projects are those of examples and dependencies. */
    private static List<Path> outermost(Stream<Path> projects) {
        List<Path> all = projects.toList();
        int depth = all.stream().mapToInt(Path::getNameCount).min().orElse(0);
        return all.stream().filter(file -> file.getNameCount() == depth).toList();
    }

    /** Xcode puts {@code App.xcodeproj} beside the folder {@code App}, which holds the source. */
    private static List<Path> projectsBeside(Path folder) {
        return Stream.of(folder.resolveSibling(folder.getFileName() + ".xcodeproj/project.pbxproj"))
                .filter(Files::isRegularFile)
                .toList();
    }

    private static boolean isConfiguration(Path file) {
        return file.toString().endsWith(".xcconfig");
    }
}

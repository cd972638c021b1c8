package dev.truesize.read.jvm;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_CHAR;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import com.google.gson.Gson;
import dev.truesize.ffm.JavaLayout;
import dev.truesize.read.ClassPathReader;
import dev.truesize.read.LoadedLayouts;
import java.io.IOException;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The program that {@link ClassPathReader} starts. */
public final class ReaderMain {
    private ReaderMain() {}

    public static void main(String[] args) {
        int exitCode = 0;
        try {
            ReaderRequest request = new Gson().fromJson(Files.readString(Path.of(args[0])), ReaderRequest.class);
            Files.writeString(Path.of(args[1]), new Gson().toJson(read(request)));
        } catch (IOException e) {
            System.err.println(e.getMessage());
            exitCode = 1;
        }
        // An initialiser may have left threads or shutdown hooks behind.
        Runtime.getRuntime().halt(exitCode);
    }

    private static LoadedLayouts read(ReaderRequest request) throws IOException {
        List<Path> classPath = request.classPath().stream().map(Path::of).toList();
        List<Holder> all = Holder.findAll(classPath);
        Predicate<Holder> wanted =
                holder -> (request.discover() && !holder.isOfOneMember()) || isNamed(holder, request);
        List<Holder> holders = all.stream().filter(wanted).toList();
        // The JDK's linker must learn the real platform before the properties lie about it.
        Map<String, MemoryLayout> ofHost = Linker.nativeLinker().canonicalLayouts();
        System.setProperty("os.name", request.osName());
        System.setProperty("os.arch", request.osArch());
        System.setProperty("sun.arch.data.model", Integer.toString(request.pointerSize() * Byte.SIZE));

        Substitutes.answerWith(ofHost, ADDRESS.byteSize());
        List<LoadedLayouts.Entry> entries = readAll(holders, classPath);
        List<String> troubles = Substitutes.troubles();
        Map<String, MemoryLayout> ofTarget = canonicalLayouts(ofHost, request);
        // Whatever changes when the JDK's answers do is the host's, and says nothing about the target.
        Substitutes.answerWith(ofTarget, request.pointerSize());
        List<LoadedLayouts.Entry> twins = ofTarget.equals(ofHost) ? entries : readAll(holders, classPath);

        List<LoadedLayouts.Entry> result = new ArrayList<>();
        Set<List<Object>> seen = new HashSet<>();
        for (int i = 0; i < holders.size(); i++) {
            LoadedLayouts.Entry entry = entries.get(i);
            JavaLayout layout = entry.layout();
            Holder holder = holders.get(i);
            // jextract gives each layout as a field and as a method.
            boolean repeats = layout != null && !seen.add(List.of(holder.className(), layout)) && holder.isMethod();
            if (isNamed(holder, request) || (!repeats && (layout == null || layout.isGroup()))) {
                result.add(
                        layout == null
                                ? new LoadedLayouts.Entry(
                                        entry.source(),
                                        null,
                                        entry.obstacle(),
                                        isRefusedOnTarget(entry, twins.get(i), request))
                                : new LoadedLayouts.Entry(
                                        entry.source(), layout, dependenceOnHost(layout, twins.get(i), request)));
            }
        }
        return new LoadedLayouts(
                result,
                troubles,
                all.stream().filter(wanted.negate()).map(Holder::source).toList());
    }

    /** A refusal that the host's sizes may have caused says nothing about the target. */
    private static boolean isRefusedOnTarget(
            LoadedLayouts.Entry entry, LoadedLayouts.Entry twin, ReaderRequest request) {
        return entry.refused() && twin.refused() && request.pointerSize() == ADDRESS.byteSize();
    }

    private static boolean isNamed(Holder holder, ReaderRequest request) {
        return request.named().stream().anyMatch(typed -> LoadedLayouts.isMeantBy(holder.source(), typed));
    }

    private static @Nullable String dependenceOnHost(
            JavaLayout layout, LoadedLayouts.Entry twin, ReaderRequest request) {
        if (request.pointerSize() != ADDRESS.byteSize() && layout.holdsAddress()) {
            return "it depends on the host: ValueLayout.ADDRESS has " + ADDRESS.byteSize() + " bytes here, and "
                    + request.pointerSize() + " on the target";
        }
        return layout.equals(twin.layout())
                ? null
                : "it depends on the host: Linker.canonicalLayouts() or the size of ADDRESS is another on the target"
                        + (twin.obstacle() == null ? "" : ", where it would fail: " + twin.obstacle());
    }

    private static Map<String, MemoryLayout> canonicalLayouts(Map<String, MemoryLayout> ofHost, ReaderRequest request) {
        Map<String, MemoryLayout> layouts = new HashMap<>(ofHost);
        layouts.put("long", request.longSize() == Long.BYTES ? JAVA_LONG : JAVA_INT);
        layouts.put("size_t", request.pointerSize() == Long.BYTES ? JAVA_LONG : JAVA_INT);
        layouts.put("wchar_t", request.wideCharSize() == Character.BYTES ? JAVA_CHAR : JAVA_INT);
        return layouts;
    }

    private static List<LoadedLayouts.Entry> readAll(List<Holder> holders, List<Path> classPath) throws IOException {
        try (DisarmingLoader loader = new DisarmingLoader(classPath)) {
            Thread.currentThread().setContextClassLoader(loader);
            return holders.stream().map(holder -> holder.read(loader)).toList();
        }
    }
}

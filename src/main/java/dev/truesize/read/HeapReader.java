package dev.truesize.read;

import dev.truesize.heap.HeapRecording;
import dev.truesize.heap.IdentifiedSite;
import dev.truesize.malloc.Allocator;
import dev.truesize.malloc.Allocators;
import dev.truesize.model.InputException;
import dev.truesize.read.binary.container.DamageException;
import dev.truesize.read.heap.Images;
import dev.truesize.read.heap.SiteTypes;
import dev.truesize.read.heap.SourceFiles;
import dev.truesize.report.Words;
import dev.truesize.target.Target;
import dev.truesize.toolchain.process.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The reading service for a process that was recorded: its files go in, and the type of each site's blocks comes out. */
public final class HeapReader {
    /** A function that only each allocator has. */
    private static final Map<String, String> MARKS =
            Map.of("mallctl", "jemalloc", "mi_malloc", "mimalloc", "gnu_get_libc_version", "glibc");

    /** An executable that defines one of these has an allocator linked in, which comes before any preloaded library. */
    private static final Set<String> OWN_ALLOCATORS =
            Set.of("malloc", "je_malloc", "_rjem_malloc", "mi_malloc", "tc_malloc");

    private final HeapRecording recording;
    private final Target target;
    private final Images images;
    private final SourceFiles sources = new SourceFiles();
    private List<String> undescribed = List.of();

    public HeapReader(HeapRecording recording, Host host) {
        this.recording = recording;
        this.target = host.target();
        this.images = new Images(recording.images(), target, host.root());
    }

    /** Empty if truesize has no profile of the allocator that ran. */
    public Optional<Allocator> allocator() {
        HeapRecording.Image library = recording.mallocImage();
        if (library == null) {
            LongUnaryOperator goodSize = request -> recording.goodSizes().get(Allocators.FINGERPRINT.indexOf(request));
            return Allocators.detect(goodSize, goodSize, target, recording.pageSize());
        }
        return images.open(library).defined(MARKS.keySet()).stream()
                .map(MARKS::get)
                .findFirst()
                .or(() -> Optional.of("musl")
                        .filter(_ -> library.file().toString().contains("ld-musl")))
                .map(name -> Allocators.named(name, target, recording.pageSize()));
    }

    /** The function through which the executable allocates unseen, if it has one. */
    public Optional<String> ownAllocator() {
        return images.executable().defined(OWN_ALLOCATORS).stream().sorted().findFirst();
    }

    /** Whether the executable has debug information that can be used. */
    public boolean describesExecutable() {
        return images.executable().whyNoTypes().isEmpty();
    }

    public List<IdentifiedSite> identify(@Nullable Allocator allocator) {
        try {
            SiteTypes types = new SiteTypes(recording, images, sources, allocator);
            List<IdentifiedSite> sites = DamageException.refusing(types::identify);
            undescribed = types.undescribed();
            return sites;
        } catch (InputException e) {
            throw new InputException(
                    "the debug information of " + images.executable().file()
                            + " or of one of its libraries cannot be read: " + e.getMessage(),
                    e);
        }
    }

    /** What kept {@link #identify} from naming more types, and what to do about it. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        recording.images().stream()
                .filter(image -> recording.sites().stream()
                                .anyMatch(
                                        site -> site.stack().stream().limit(2).anyMatch(at -> image.equals(at.image())))
                        || image.equals(recording.images().getFirst()))
                .map(images::open)
                .filter(image -> !image.isSystemLibrary())
                .forEach(image -> image.whyNoTypes()
                        .ifPresent(why -> notes.add(
                                "No types are known in " + image.file().getFileName() + ": " + why + ".")));
        if (!sources.unusable().isEmpty()) {
            notes.add("Fewer types may be named, because source is missing or is newer than the program: "
                    + Words.some(sources.unusable(), 3) + ".");
        }
        if (!undescribed.isEmpty()) {
            notes.add("The debug information lacks " + Words.some(undescribed, 3)
                    + ", as it does any type that no variable has. Build with -fno-eliminate-unused-debug-types.");
        }
        return notes;
    }
}

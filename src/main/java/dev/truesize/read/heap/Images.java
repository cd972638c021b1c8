package dev.truesize.read.heap;

import dev.truesize.heap.HeapRecording;
import dev.truesize.target.Target;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** The images of one process, each opened when it is first needed. */
public final class Images {
    private final List<HeapRecording.Image> all;
    private final Target target;
    private final Path root;
    private final IdentityHashMap<HeapRecording.Image, LoadedImage> opened = new IdentityHashMap<>();

    public Images(List<HeapRecording.Image> all, Target target, Path root) {
        this.all = all;
        this.target = target;
        this.root = root;
    }

    public LoadedImage open(HeapRecording.Image image) {
        return opened.computeIfAbsent(image, _ -> new LoadedImage(image, target, root));
    }

    public LoadedImage executable() {
        return open(all.getFirst());
    }

    Optional<LoadedImage> holding(long address) {
        return all.stream()
                .filter(image -> image.addresses().contains(address))
                .findFirst()
                .map(this::open);
    }
}

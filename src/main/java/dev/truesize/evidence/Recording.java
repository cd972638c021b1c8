package dev.truesize.evidence;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What one witness measured for one target.
 *
 * @param about the machine and the tools, by key
 * @param files the figures of each source file, by the digest of its declarations
 */
public record Recording(Map<String, String> about, Map<String, Figures> files, Heap heap) {
    public Recording {
        about = Collections.unmodifiableMap(new LinkedHashMap<>(about));
        files = Collections.unmodifiableMap(new LinkedHashMap<>(files));
    }

    /** This and another run of the same witness, as one. */
    public Recording plus(Recording other) {
        Map<String, Figures> allFiles = new LinkedHashMap<>(files);
        allFiles.putAll(other.files);
        NavigableMap<Long, Block> blocks = new TreeMap<>(other.heap.blocks());
        blocks.putAll(heap.blocks());
        Map<String, String> allAbout = new LinkedHashMap<>(about);
        other.about.forEach(allAbout::putIfAbsent);
        return new Recording(allAbout, allFiles, new Heap(Math.max(heap.pageSize(), other.heap.pageSize()), blocks));
    }

    public Recording with(String key, String value) {
        return with(Map.of(key, value));
    }

    public Recording with(Map<String, String> labels) {
        Map<String, String> more = new LinkedHashMap<>(about);
        more.putAll(labels);
        return new Recording(more, files, heap);
    }
}

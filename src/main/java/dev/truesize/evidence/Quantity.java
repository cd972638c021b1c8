package dev.truesize.evidence;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What can be predicted and measured. Sizes are in bytes, and a member's place is in bits. */
public enum Quantity {
    SIZE("size", "sizeof"),
    ALIGN("align", "alignment"),
    BIT_OFFSET("offset", "bit offset"),
    BIT_SIZE("width", "bit width"),
    BLOCK("block", "block size"),
    GOOD_SIZE("good-size", "malloc_good_size"),
    BLOCK_ALIGN("block-align", "block alignment"),
    DIRTY_BYTES("dirty-bytes", "non-zero bytes from calloc"),
    INSTANCE_START("instance-start", "instanceStart"),
    /** A class's size as the compiler emits it: not rounded, and before sliding. */
    EMITTED_SIZE("emitted-size", "instanceSize"),
    INSTANCE_SIZE("instance-size", "class_getInstanceSize"),
    /** 1 for a link of the class graph that exists. */
    HOLDS("holds", "link"),
    /** 1 when the JDK takes the layout, and 0 when it refuses it. */
    ACCEPTED("accepted", "accepted by the JDK");

    private static final Map<String, Quantity> BY_KEY =
            Arrays.stream(values()).collect(Collectors.toMap(Quantity::key, quantity -> quantity));

    private final String key;
    private final String label;

    Quantity(String key, String label) {
        this.key = key;
        this.label = label;
    }

    static Optional<Quantity> withKey(String key) {
        return Optional.ofNullable(BY_KEY.get(key));
    }

    /** Its name in recordings and JSON, which never changes. */
    public String key() {
        return key;
    }

    public String label() {
        return label;
    }
}

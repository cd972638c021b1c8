package dev.truesize.read.binary.container;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.truesize.model.InputException;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class DecompressionTest {
    @Test
    void aSectionThatClaimsTooMuchIsRefusedUnread() {
        assertThatThrownBy(() -> new Decompression(1000).unpack(ByteBuffer.allocate(10), Decompression.ZLIB, 1 << 30))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("100 times");
    }
}

package com.example;

import com.sun.jna.Library;
import com.sun.jna.Structure;

public interface Sensor extends Library {
    int SENSOR_LIMIT = 16;

    int sensor_read(int channel, Reading into);

    @Structure.FieldOrder({"channel", "value"})
    class Reading extends Structure {
        public int channel;
        // C's long has 4 bytes on Windows, so this should be a NativeLong.
        public long value;
    }
}

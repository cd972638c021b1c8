#include <stdint.h>

enum unit { CELSIUS, KELVIN };

struct reading {
    uint32_t sensor;
    int32_t value;
};

struct batch {
    struct reading readings[4];
    enum unit unit;
    uint8_t reserved[12];
};

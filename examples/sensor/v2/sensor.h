#include <stdint.h>

enum unit { CELSIUS, KELVIN, FAHRENHEIT };

struct reading {
    uint32_t sensor;
    double value;
};

struct batch {
    struct reading readings[4];
    enum unit unit;
    uint8_t reserved[12];
};

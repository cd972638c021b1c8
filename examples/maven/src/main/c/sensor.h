#define SENSOR_LIMIT 16

struct reading {
    int channel;
    long value;
};

int sensor_read(int channel, struct reading *into);

#include <stdbool.h>
#include <stdint.h>

struct entry {
    bool used;
    const char *key;
    uint16_t hits;
    void *value;
    bool dirty;
    uint64_t expires;
    uint32_t hash;
};

struct span {
    uint8_t kind;
    uint32_t start;
    uint8_t flags;
};

struct bucket {
    struct entry *first, *last;
    uint64_t lookups, misses;
    bool locked;
};

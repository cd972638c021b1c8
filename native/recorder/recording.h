/* The file that the recorder keeps up to date, and that RecordingFile.java reads. The file is mapped
 * into the program, so it is whole however the program ends, and no signal needs a handler. */
#include <stdint.h>

enum {
    MAX_FRAMES = 12,
    MAX_REFERRERS = 16,
    VALUE_WORDS = 64,
    PROBES = 8,
    MAX_IMAGES = 2048,
    MAX_CLASSES = 8192,
    MAX_SITES = 1 << 18,
    MAX_TALLIES = 1 << 22,
    /* A frame is a return address, with the number of its image above this bit. */
    IMAGE_SHIFT = 48,
};

/* INTERRUPTED: a signal handler called exit while its thread was in the recorder. */
enum state { NOT_ENTERED, RECORDING, FINISHED, OUT_OF_ROOM, INTERRUPTED };

/* Which kind of call made a block. */
enum origin { PLAIN, RESIZED, ALIGNED };

/* A program or a library. */
struct image {
    uint64_t bias, start, end;
    /* When the file was last written, in milliseconds, as of the time that the image was first seen. */
    uint64_t modified;
    char path[992];
};

/* An Objective-C or Swift class. */
struct class_name {
    uint64_t address, size;
    char name[240];
};

/* Where pointers to a site's blocks were found: at an offset in the blocks of a site, or with no
 * site, at the address of a global variable. */
struct referrer {
    uint32_t site, count;
    uint64_t offset;
};

/* All allocations with one call stack. */
struct site {
    uint64_t frames[MAX_FRAMES];
    uint64_t smallest, largest;
    /* The greatest common divisor of the differences between its requests. */
    uint64_t step;
    /* The vtable or class that its blocks start with; 0 for none, and MIXED_CLASSES for several. */
    uint64_t class_word;
    /* The recorder's own: how far a survey has got, and a hash chain. */
    uint32_t surveyed, next;
    struct referrer referrers[MAX_REFERRERS];
    /* The first words of its blocks, combined by OR. */
    uint64_t bits[VALUE_WORDS];
};

#define MIXED_CLASSES UINT64_MAX

/* The blocks of one site that have one request and one size, in one shard of the address space. */
struct tally {
    uint32_t site;
    uint16_t origin, shard;
    uint64_t request, block, made, live;
    /* Copying every tally at each new peak would be slow. Instead a tally saves `live` in `at_peak`
     * before its first change after a peak. Until then `peak` is behind, and `live` is still right. */
    uint64_t at_peak, peak;
    /* The recorder's own: the low bits of the latest block's address, and a hash chain. */
    uint32_t newest, next;
};

/* Entry 0 of each table is unused, so that 0 can mean "none". */
struct recording {
    /* truesize writes these: its process id, and requests that tell Apple's allocators apart. */
    uint64_t parent, probes[PROBES];

    uint64_t good_sizes[PROBES];
    uint64_t state, other_processes, page_size, malloc_image;
    /* How many times the heap has reached a new peak. */
    uint64_t peak;
    /* How many blocks were counted in tallies that have since been reused. */
    uint64_t forgotten_blocks;
    /* For each table, its offset in the file and its last entry. */
    uint64_t images_at, last_image, classes_at, last_class, sites_at, last_site, tallies_at, last_tally;

    struct image images[MAX_IMAGES];
    struct class_name classes[MAX_CLASSES];
    struct site sites[MAX_SITES];
    struct tally tallies[MAX_TALLIES];
};

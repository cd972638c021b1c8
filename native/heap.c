/* Measures blocks from calloc. LiveHeap.java makes the same calls from inside a JVM. */
#include "harness.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __APPLE__
#include <malloc/malloc.h>
struct truesize_allocator truesize_heap = {calloc, free, malloc_size, malloc_good_size};
#else
#include <malloc.h>
static size_t usable_size(const void *block) { return malloc_usable_size((void *)block); }
struct truesize_allocator truesize_heap = {calloc, free, usable_size, NULL};
#endif

enum {
    KIB = 1024,
    MIB = 1024 * KIB,
    LARGEST_REQUEST = 64 * MIB,
    EVERY_CLASS_UP_TO = 128 * KIB,
    SOME_CLASSES_UP_TO = 16 * MIB,
    MOST_CLASSES = 10000, /* for an allocator that does not round at all */
    CHECKED_BYTES = 256 * KIB,
    SOILED_BYTES = 4 * KIB,
    /* glibc hands out a free chunk whole when the rest is too small to split off. The least of
     * several blocks held at once is free of such history. */
    CAREFUL_SAMPLES = 16
};

struct measurement {
    size_t request, size, dirty_bytes;
    unsigned alignment;
};

static size_t count_dirty(const unsigned char *bytes, size_t length) {
    if (length == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, length - 1) == 0)) {
        return 0;
    }
    size_t dirty = 0;
    for (size_t i = 0; i < length; i++) {
        dirty += bytes[i] != 0;
    }
    return dirty;
}

/* A size of 0 means that calloc failed. */
static struct measurement measure(size_t request, int samples) {
    struct measurement result = {request, 0, 0, 16};
    unsigned char *held[CAREFUL_SAMPLES];
    int count = 0;
    /* The sweep over every class takes one sample of each, and looks only where the last was soiled. */
    size_t checked = samples == 1 && request <= EVERY_CLASS_UP_TO ? SOILED_BYTES : CHECKED_BYTES;
    for (; count < samples && (held[count] = truesize_heap.allocate(1, request)); count++) {
        size_t size = truesize_heap.block_size(held[count]);
        result.size = count == 0 || size < result.size ? size : result.size;
        result.dirty_bytes += count_dirty(held[count], request < checked ? request : checked);
        while ((uintptr_t)held[count] % result.alignment) {
            result.alignment /= 2;
        }
    }
    while (count-- > 0) {
        /* Fresh memory is zero anyway. Soiling it gives the next calloc something to clear. */
        memset(held[count], 0xa5, request < SOILED_BYTES ? request : SOILED_BYTES);
        truesize_heap.release(held[count]);
    }
    return result;
}

static struct measurement measure_carefully(size_t request) {
    return measure(request, request <= EVERY_CLASS_UP_TO ? CAREFUL_SAMPLES : 1);
}

static size_t report(struct measurement block) {
    size_t good_size = truesize_heap.good_size ? truesize_heap.good_size(block.request) : 0;
    truesize_line("block %zu %zu %zu %u %zu", block.request, block.size, good_size, block.alignment,
                  block.dirty_bytes);
    return block.size;
}

void truesize_report_block(unsigned long long request) {
    static unsigned char reported[4 * KIB]; /* most records share a few small sizes */
    if (request <= LARGEST_REQUEST && (request >= sizeof reported || !reported[request])) {
        report(measure_carefully((size_t)request));
        if (request < sizeof reported) {
            reported[request] = 1;
        }
    }
}

/* One sample will do while it continues the pattern so far. */
static size_t report_following(size_t request, size_t pattern) {
    struct measurement block = measure(request, 1);
    return report(block.size == pattern ? block : measure_carefully(request));
}

/* The allocator's own answers lead from each class to the next: ask for a block's whole size, and
 * then for one byte more. */
void truesize_report_size_classes(void) {
    size_t top = 0, step = 0;
    for (int classes = 0; top < EVERY_CLASS_UP_TO && classes < MOST_CLASSES; classes++) {
        size_t next = report_following(top + 1, top + step);
        if (next <= top) {
            break;
        }
        report_following(next, next);
        step = next - top;
        top = next;
    }
    for (size_t power = EVERY_CLASS_UP_TO; power <= SOME_CLASSES_UP_TO; power *= 2) {
        top = report(measure(power + 1, 1));
        report(measure(top, 1));
        report(measure(top + 1, 1));
    }
}

/* Counts live blocks by site and size. One lock orders all changes, which makes the peak exact. */
#include "recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { BUCKET_BITS = 17, FIRST_CAPACITY = 1 << 12, FIRST_SWEEP = 1 << 15, SPINS = 200, SHORT_STACK = 3 };

struct recording *recording;
static pid_t recorded_process;

static uint32_t site_buckets[1 << BUCKET_BITS], tally_buckets[1 << BUCKET_BITS];

/* What every call changes lies together, as it moves between processors with the lock. */
static _Alignas(64) _Atomic uintptr_t lock_holder;
static uint64_t live_bytes, peak_bytes, allocations;
static uint32_t last_block, free_blocks;

/* A hash table of live blocks, with as many buckets as entries. */
static struct block *blocks;
static uint32_t *block_buckets;
static size_t capacity;

static uint64_t free_tallies, sweep_at = FIRST_SWEEP;
static uint64_t surveyed_bytes, surveyed_allocations = 32;

/* Returns false in a signal handler that has interrupted the recorder, and where nothing is recorded. */
static bool lock(void) {
    uintptr_t self = (uintptr_t)pthread_self();
    for (unsigned spins = 0; recording; spins++) {
        uintptr_t holder = atomic_load_explicit(&lock_holder, memory_order_relaxed);
        if (holder == self) return false;
        if (!holder && atomic_compare_exchange_weak(&lock_holder, &holder, self)) {
            if (recording->state != OUT_OF_ROOM) return true;
            atomic_store(&lock_holder, 0);
            return false;
        }
        if (spins > SPINS) sched_yield();
    }
    return false;
}

static void unlock(void) {
    atomic_store_explicit(&lock_holder, 0, memory_order_release);
}

static uint64_t mix(uint64_t hash, uint64_t value) {
    return (hash + value) * UINT64_C(0x9e3779b97f4a7c15);
}

/* Sites */

static uint32_t find_site(const uint64_t frames[MAX_FRAMES], bool may_add) {
    uint64_t hash = 0;
    for (int i = 0; i < MAX_FRAMES; i++) hash = hash * 31 + frames[i];
    uint32_t *bucket = &site_buckets[mix(0, hash) >> (64 - BUCKET_BITS)];
    for (uint32_t at = *bucket; at; at = recording->sites[at].next) {
        if (!memcmp(recording->sites[at].frames, frames, sizeof(uint64_t[MAX_FRAMES]))) return at;
    }
    if (!may_add) return 0;
    struct site *site = &recording->sites[recording->last_site + 1];
    *site = (struct site){.smallest = UINT64_MAX, .next = *bucket};
    memcpy(site->frames, frames, sizeof site->frames);
    return *bucket = ++recording->last_site;
}

/* Once half the table is used, new stacks are cut short, so that a very large program still fits. */
static uint32_t site_of(uint64_t frames[MAX_FRAMES]) {
    uint32_t site = find_site(frames, recording->last_site < MAX_SITES / 2);
    if (site) return site;
    memset(frames + SHORT_STACK, 0, sizeof(uint64_t[MAX_FRAMES - SHORT_STACK]));
    return find_site(frames, recording->last_site + 1 < MAX_SITES);
}

static void note_request(struct site *site, uint64_t request) {
    if (site->smallest != UINT64_MAX) {
        uint64_t difference = request > site->smallest ? request - site->smallest : site->smallest - request;
        while (difference) {
            uint64_t rest = site->step % difference;
            site->step = difference;
            difference = rest;
        }
    }
    if (request < site->smallest) site->smallest = request;
    if (request > site->largest) site->largest = request;
}

/* Tallies */

static uint32_t *tally_bucket(const struct tally *tally) {
    return &tally_buckets[mix(mix(0, tally->site), tally->request) >> (64 - BUCKET_BITS)];
}

/* Reuses the tallies that have no blocks now and had none at the peak. Without this, a program that
 * asks for ever new sizes would grow the table for as long as it runs. */
static void sweep_tallies(void) {
    uint64_t kept = 0;
    memset(tally_buckets, 0, sizeof tally_buckets);
    for (uint32_t at = 1; at <= recording->last_tally; at++) {
        struct tally *tally = &recording->tallies[at];
        if (tally->live || (tally->peak == recording->peak && tally->at_peak)) {
            tally->next = *tally_bucket(tally);
            *tally_bucket(tally) = at;
            kept++;
        } else {
            tally->next = free_tallies;
            free_tallies = at;
        }
    }
    if (2 * kept > sweep_at) sweep_at = 2 * kept;
}

static uint32_t tally_of(struct tally wanted) {
    uint32_t *bucket = tally_bucket(&wanted);
    for (uint32_t at = *bucket; at; at = recording->tallies[at].next) {
        const struct tally *tally = &recording->tallies[at];
        if (tally->site == wanted.site && tally->request == wanted.request && tally->block == wanted.block &&
            tally->origin == wanted.origin) return at;
    }
    if (!free_tallies && recording->last_tally >= sweep_at) sweep_tallies();
    uint32_t at = free_tallies ? free_tallies : recording->last_tally + 1;
    if (at == MAX_TALLIES) return 0;
    if (free_tallies) free_tallies = recording->tallies[at].next;
    note_request(&recording->sites[wanted.site], wanted.request);
    wanted.next = *bucket;
    recording->tallies[at] = wanted;
    if (at > recording->last_tally) recording->last_tally = at;
    return *bucket = at;
}

static void count(struct tally *tally, int change) {
    if (tally->peak != recording->peak) {
        tally->at_peak = tally->live;
        tally->peak = recording->peak;
    }
    tally->live += change;
    live_bytes += change * tally->request;
    if (live_bytes > peak_bytes) {
        peak_bytes = live_bytes;
        recording->peak++;
    }
}

/* Blocks */

/* Neighbouring blocks get neighbouring buckets, which the processor's cache repays. */
static uint32_t *block_bucket(uintptr_t address) {
    return &block_buckets[((address >> 4) + (mix(0, address >> 16) >> 32)) & (capacity - 1)];
}

static uint32_t *link_to(uintptr_t address) {
    uint32_t *link = block_bucket(address);
    while (*link && blocks[*link].address != address) link = &blocks[*link].next;
    return link;
}

static bool grow_blocks(void) {
    size_t entry = sizeof *blocks + sizeof *block_buckets, larger = capacity ? 2 * capacity : FIRST_CAPACITY;
    if (larger > UINT32_MAX) return false;
    struct block *moved = mmap(NULL, larger * entry, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (moved == MAP_FAILED) return false;
    if (blocks) {
        memcpy(moved, blocks, capacity * sizeof *blocks);
        munmap(blocks, capacity * entry);
    }
    blocks = moved;
    block_buckets = (uint32_t *)(moved + larger);
    capacity = larger;
    for (uint32_t at = 1; at <= last_block; at++) {
        blocks[at].next = *block_bucket(blocks[at].address);
        *block_bucket(blocks[at].address) = at;
    }
    return true;
}

static void unlink_block(uint32_t *link) {
    uint32_t at = *link;
    count(&recording->tallies[blocks[at].tally], -1);
    *link = blocks[at].next;
    blocks[at] = (struct block){.next = free_blocks};
    free_blocks = at;
}

static void link_block(uintptr_t address, uint32_t tally) {
    /* A block that is still here was freed by a call that the recorder does not see. */
    if (*link_to(address)) unlink_block(link_to(address));
    if (!tally || (!free_blocks && last_block + 1 == capacity && !grow_blocks())) {
        recording->state = OUT_OF_ROOM;
        return;
    }
    uint32_t at = free_blocks ? free_blocks : ++last_block;
    if (free_blocks) free_blocks = blocks[at].next;
    blocks[at] = (struct block){address, tally, *block_bucket(address)};
    *block_bucket(address) = at;
    count(&recording->tallies[tally], 1);
}

uint32_t site_at(uintptr_t address) {
    uint32_t at = *link_to(address);
    return at ? recording->tallies[blocks[at].tally].site : 0;
}

/* Surveys come at growing intervals, so that all of them cost a fixed amount for each block. */
static void survey_now(bool is_last) {
    int saved = errno;
    surveyed_bytes = peak_bytes;
    surveyed_allocations = allocations;
    survey(blocks + 1, last_block, is_last);
    errno = saved;
}

void add_block(void *address, size_t request, size_t size, enum origin origin) {
    uint64_t frames[MAX_FRAMES] = {0};
    capture_stack(frames);
    if (!lock()) return;
    if (++allocations > 2 * surveyed_allocations) survey_now(false);
    uint32_t site = site_of(frames);
    uint32_t tally = site ? tally_of((struct tally){site, origin, request, size, .peak = recording->peak}) : 0;
    recording->sites[site].newest = (uintptr_t)address;
    recording->tallies[tally].made++;
    link_block((uintptr_t)address, tally);
    unlock();
}

uint32_t remove_block(void *address, bool readable) {
    if (!address || !lock()) return 0;
    if (live_bytes == peak_bytes && peak_bytes > surveyed_bytes + surveyed_bytes / 8) survey_now(false);
    uint32_t *link = link_to((uintptr_t)address);
    uint32_t tally = *link ? blocks[*link].tally : 0;
    if (tally) {
        const struct tally *counted = &recording->tallies[tally];
        if (readable) examine(&recording->sites[counted->site], address, counted->request);
        unlink_block(link);
    }
    unlock();
    return tally;
}

void restore_block(void *address, uint32_t tally) {
    if (!tally || !lock()) return;
    link_block((uintptr_t)address, tally);
    unlock();
}

unsigned add_image(const char *path, uintptr_t bias, uintptr_t start, uintptr_t end) {
    if (!lock()) return 0;
    unsigned at = recording->last_image;
    while (at && (recording->images[at].start != start || strcmp(recording->images[at].path, path))) at--;
    if (!at && recording->last_image + 1 < MAX_IMAGES && strlen(path) < sizeof recording->images->path) {
        struct image *image = &recording->images[recording->last_image + 1];
        *image = (struct image){.bias = bias, .start = start, .end = end};
        strcpy(image->path, path);
        at = ++recording->last_image;
    }
    unlock();
    return at;
}

/* Start and end */

static void leave_to_parent(void) {
    if (recording) __atomic_fetch_add(&recording->other_processes, 1, __ATOMIC_RELAXED);
    recording = NULL;
}

/* Only the process that truesize started is recorded. If it calls exec, the recording starts again. */
void start_recording(void) {
    const char *path = getenv("TRUESIZE_RECORDING");
    int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (file < 0) return;
    struct recording *mapped = ftruncate(file, sizeof *mapped)
                                   ? MAP_FAILED
                                   : mmap(NULL, sizeof *mapped, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (mapped == MAP_FAILED) return;
    if (mapped->parent != (uint64_t)getppid()) {
        __atomic_fetch_add(&mapped->other_processes, 1, __ATOMIC_RELAXED);
        munmap(mapped, sizeof *mapped);
        return;
    }
    mapped->images_at = offsetof(struct recording, images);
    mapped->classes_at = offsetof(struct recording, classes);
    mapped->sites_at = offsetof(struct recording, sites);
    mapped->tallies_at = offsetof(struct recording, tallies);
    mapped->last_image = mapped->last_class = mapped->last_site = mapped->last_tally = 0;
    mapped->page_size = getpagesize();
    mapped->state = grow_blocks() ? RECORDING : OUT_OF_ROOM;
    recorded_process = getpid();
    pthread_atfork(NULL, NULL, leave_to_parent);
    recording = mapped;
}

/* The child of vfork shares the recorder's memory, and may end up here. */
void finish_recording(void) {
    if (getpid() != recorded_process || !lock()) return;
    if (recording->state == RECORDING) survey_now(true);
    recording->state = FINISHED;
    unlock();
}

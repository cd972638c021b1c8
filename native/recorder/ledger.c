/* Counts live blocks by site and size. The address space is cut into shards, each with its own lock
 * and tables, so that threads with arenas of their own do not wait for each other. */
#include "recorder.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

enum { SHARDS = 16, BUCKET_BITS = 16, FIRST_CAPACITY = 1 << 10, FIRST_SWEEP = 1 << 15, FIRST_SURVEY = 64 };
enum { SHORT_STACK = 3 };

/* glibc gives each thread's arena regions of this size. */
enum { REGION_BITS = 26 };

static struct shard {
    _Alignas(128) bool lock;
    /* The shard's part of the distance between the live bytes and their peak. Only a shard that runs
     * out has to look at the others, and a new peak is reached when none has any left. */
    uint64_t headroom;
    uint64_t allocations, next_survey;

    /* A hash table of live blocks, with as many buckets as entries. */
    struct block *blocks;
    uint32_t *block_buckets;
    size_t capacity;
    uint32_t last_block, free_blocks;

    uint32_t tallies, kept_tallies, free_tallies;
    uint32_t tally_buckets[1 << BUCKET_BITS];
} shards[SHARDS];

static uint32_t site_buckets[1 << BUCKET_BITS];

/* Guards the peak, and additions to the recording's tables. It is taken after a shard's lock. */
static _Alignas(128) bool common_lock;
static uint64_t peak_bytes, surveyed_bytes;

/* A bit for each shard that has ever had a block. */
static unsigned used_shards;

static struct shard *shard_of(uintptr_t address) {
    return &shards[(address >> REGION_BITS) % SHARDS];
}

static uint64_t mix(uint64_t hash, uint64_t value) {
    return (hash + value) * UINT64_C(0x9e3779b97f4a7c15);
}

/* Sites */

static uint32_t *site_bucket(const uint64_t frames[MAX_FRAMES]) {
    uint64_t hash = 0;
    for (int i = 0; i < MAX_FRAMES; i++) hash = hash * 31 + frames[i];
    return &site_buckets[mix(0, hash) >> (64 - BUCKET_BITS)];
}

/* Needs no lock, as a site's stack and chain never change once its bucket leads to it. */
static uint32_t find_site(const uint64_t frames[MAX_FRAMES]) {
    uint32_t at = __atomic_load_n(site_bucket(frames), __ATOMIC_ACQUIRE);
    while (at && memcmp(recording->sites[at].frames, frames, sizeof(uint64_t[MAX_FRAMES]))) at = recording->sites[at].next;
    return at;
}

/* Once half the table is used, new stacks are cut short, so that a very large program still fits. */
static uint32_t site_of(uint64_t frames[MAX_FRAMES]) {
    uint32_t at = find_site(frames);
    if (at) return at;
    lock(&common_lock);
    if (recording->last_site >= MAX_SITES / 2) memset(frames + SHORT_STACK, 0, sizeof(uint64_t[MAX_FRAMES - SHORT_STACK]));
    at = find_site(frames);
    if (!at && recording->last_site + 1 < MAX_SITES) {
        struct site *site = &recording->sites[recording->last_site + 1];
        *site = (struct site){.smallest = UINT64_MAX, .next = *site_bucket(frames)};
        memcpy(site->frames, frames, sizeof site->frames);
        at = ++recording->last_site;
        __atomic_store_n(site_bucket(frames), at, __ATOMIC_RELEASE);
    }
    unlock(&common_lock);
    return at;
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
    return &shards[tally->shard].tally_buckets[mix(mix(0, tally->site), tally->request) >> (64 - BUCKET_BITS)];
}

/* Reuses the tallies that have no blocks now and had none at the peak. Without this, a program that
 * asks for ever new sizes would grow the table for as long as it runs. */
static void sweep_tallies(struct shard *shard) {
    shard->kept_tallies = 0;
    memset(shard->tally_buckets, 0, sizeof shard->tally_buckets);
    for (uint32_t at = 1; at <= recording->last_tally; at++) {
        struct tally *tally = &recording->tallies[at];
        if (&shards[tally->shard] != shard) continue;
        bool is_kept = tally->live || (tally->peak == recording->peak && tally->at_peak);
        uint32_t *list = is_kept ? tally_bucket(tally) : &shard->free_tallies;
        tally->next = *list;
        *list = at;
        shard->kept_tallies += is_kept;
    }
}

static uint32_t add_tally(struct shard *shard, struct tally tally) {
    if (!shard->free_tallies && shard->tallies >= FIRST_SWEEP + 2 * shard->kept_tallies) sweep_tallies(shard);
    uint32_t at = shard->free_tallies ? shard->free_tallies : recording->last_tally + 1;
    if (at == MAX_TALLIES) return 0;
    if (shard->free_tallies) {
        recording->forgotten_blocks += recording->tallies[at].made;
        shard->free_tallies = recording->tallies[at].next;
    } else {
        shard->tallies++;
    }
    note_request(&recording->sites[tally.site], tally.request);
    tally.next = *tally_bucket(&tally);
    recording->tallies[at] = tally;
    if (at > recording->last_tally) recording->last_tally = at;
    return *tally_bucket(&tally) = at;
}

static uint32_t tally_of(struct tally wanted) {
    for (uint32_t at = *tally_bucket(&wanted); at; at = recording->tallies[at].next) {
        const struct tally *tally = &recording->tallies[at];
        if (tally->site == wanted.site && tally->request == wanted.request && tally->block == wanted.block &&
            tally->origin == wanted.origin) return at;
    }
    lock(&common_lock);
    uint32_t at = add_tally(&shards[wanted.shard], wanted);
    unlock(&common_lock);
    return at;
}

/* The peak */

static void count(struct tally *tally, int change) {
    uint64_t peak = __atomic_load_n(&recording->peak, __ATOMIC_RELAXED);
    if (tally->peak != peak) {
        tally->at_peak = tally->live;
        tally->peak = peak;
    }
    tally->live += change;
}

/* Returns how much of what is wanted the shard does not have. */
static uint64_t take_headroom(struct shard *shard, uint64_t wanted) {
    uint64_t had = __atomic_load_n(&shard->headroom, __ATOMIC_RELAXED), taken;
    do taken = had < wanted ? had : wanted;
    while (taken && !__atomic_compare_exchange_n(&shard->headroom, &had, had - taken, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
    return wanted - taken;
}

static void grow_heap(struct shard *shard, uint64_t bytes) {
    uint64_t lacking = take_headroom(shard, bytes);
    if (!lacking) return;
    lock(&common_lock);
    for (int i = 0; i < SHARDS; i++) {
        if (used_shards >> i & 1) lacking = take_headroom(&shards[i], lacking);
    }
    peak_bytes += lacking;
    if (lacking) __atomic_store_n(&recording->peak, recording->peak + 1, __ATOMIC_RELAXED);
    unlock(&common_lock);
}

/* Blocks */

/* Neighbouring blocks get neighbouring buckets, which the processor's cache repays. */
static uint32_t *block_bucket(struct shard *shard, uintptr_t address) {
    return &shard->block_buckets[((address >> 4) + (mix(0, address >> 16) >> 32)) & (shard->capacity - 1)];
}

/* The link that leads to a block, or null. */
static uint32_t *link_to(uintptr_t address) {
    struct shard *shard = shard_of(address);
    if (!shard->capacity) return NULL;
    uint32_t *link = block_bucket(shard, address);
    while (*link && shard->blocks[*link].address != address) link = &shard->blocks[*link].next;
    return *link ? link : NULL;
}

static bool grow_blocks(struct shard *shard) {
    size_t entry = sizeof(struct block) + sizeof(uint32_t), larger = shard->capacity ? 2 * shard->capacity : FIRST_CAPACITY;
    if (larger > UINT32_MAX) return false;
    struct block *moved = mmap(NULL, larger * entry, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (moved == MAP_FAILED) return false;
    if (shard->blocks) {
        memcpy(moved, shard->blocks, shard->capacity * sizeof *moved);
        munmap(shard->blocks, shard->capacity * entry);
    }
    shard->blocks = moved;
    shard->block_buckets = (uint32_t *)(moved + larger);
    shard->capacity = larger;
    for (uint32_t at = 1; at <= shard->last_block; at++) {
        moved[at].next = *block_bucket(shard, moved[at].address);
        *block_bucket(shard, moved[at].address) = at;
    }
    __atomic_fetch_or(&used_shards, 1u << (shard - shards), __ATOMIC_RELAXED);
    return true;
}

static void unlink_block(struct shard *shard, uint32_t *link) {
    uint32_t at = *link;
    struct tally *tally = &recording->tallies[shard->blocks[at].tally];
    count(tally, -1);
    __atomic_fetch_add(&shard->headroom, tally->request, __ATOMIC_RELAXED);
    *link = shard->blocks[at].next;
    shard->blocks[at] = (struct block){.next = shard->free_blocks};
    shard->free_blocks = at;
}

static void link_block(struct shard *shard, uintptr_t address, uint32_t tally) {
    /* A block that is still here was freed by a call that the recorder does not see. */
    if (link_to(address)) unlink_block(shard, link_to(address));
    if (!tally || (!shard->free_blocks && shard->last_block + 1 >= shard->capacity && !grow_blocks(shard))) {
        recording->state = OUT_OF_ROOM;
        return;
    }
    uint32_t at = shard->free_blocks ? shard->free_blocks : ++shard->last_block;
    if (shard->free_blocks) shard->free_blocks = shard->blocks[at].next;
    shard->blocks[at] = (struct block){address, tally, *block_bucket(shard, address)};
    *block_bucket(shard, address) = at;
    recording->tallies[tally].newest = address;
    count(&recording->tallies[tally], 1);
    grow_heap(shard, recording->tallies[tally].request);
}

uint32_t site_at(uintptr_t address) {
    uint32_t *link = link_to(address);
    return link ? recording->tallies[shard_of(address)->blocks[*link].tally].site : 0;
}

/* Surveys come at growing intervals, so that all of them cost a fixed amount for each block. */
void survey(bool is_last) {
    int saved = errno;
    for (int i = 0; i < SHARDS; i++) lock(&shards[i].lock);
    surveyed_bytes = peak_bytes;
    for (uint32_t at = 1; at <= recording->last_site; at++) recording->sites[at].surveyed = 0;
    for (struct shard *shard = shards; shard < shards + SHARDS; shard++) {
        shard->next_survey = 2 * shard->allocations;
        if (shard->blocks) survey_blocks(shard->blocks + 1, shard->last_block, is_last);
    }
    survey_globals();
    for (int i = 0; i < SHARDS; i++) unlock(&shards[i].lock);
    errno = saved;
}

void add_block(void *address, size_t request, size_t size, enum origin origin) {
    if (!enter()) return;
    uint64_t frames[MAX_FRAMES] = {0};
    capture_stack(frames);
    struct shard *shard = shard_of((uintptr_t)address);
    if (shard->allocations > FIRST_SURVEY + shard->next_survey) survey(false);
    lock(&shard->lock);
    shard->allocations++;
    uint32_t site = site_of(frames);
    uint32_t tally = site ? tally_of((struct tally){site, origin, shard - shards, request, size}) : 0;
    recording->tallies[tally].made++;
    link_block(shard, (uintptr_t)address, tally);
    unlock(&shard->lock);
    leave_recorder();
}

uint32_t remove_block(void *address, bool readable) {
    if (!address || !enter()) return 0;
    struct shard *shard = shard_of((uintptr_t)address);
    /* The first free after a much higher peak is the last chance to see that heap whole. */
    if (!shard->headroom && peak_bytes > surveyed_bytes + surveyed_bytes / 8) survey(false);
    lock(&shard->lock);
    uint32_t *link = link_to((uintptr_t)address);
    uint32_t tally = link ? shard->blocks[*link].tally : 0;
    if (tally) {
        const struct tally *counted = &recording->tallies[tally];
        if (readable) survey_freed(&recording->sites[counted->site], address, counted->request);
        unlink_block(shard, link);
    }
    unlock(&shard->lock);
    leave_recorder();
    return tally;
}

void restore_block(void *address, uint32_t tally) {
    if (!tally || !enter()) return;
    struct shard *shard = shard_of((uintptr_t)address);
    lock(&shard->lock);
    link_block(shard, (uintptr_t)address, tally);
    unlock(&shard->lock);
    leave_recorder();
}

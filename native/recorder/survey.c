/* Looks inside blocks. The recorder knows no types: it notes which bits were set, which class a
 * block starts with, and what points to it. truesize joins that with the debug information. */
#include "recorder.h"

#include <errno.h>

enum { POINTER_WORDS = 128, FIRST_SAMPLES = 16, SAMPLE_EVERY = 256, MAX_GLOBALS = 1 << 20, GLOBAL_WORDS = 512 };

static size_t smaller(size_t first, size_t second) {
    return first < second ? first : second;
}

/* Writes only what is new, so that threads can share a site without waiting for each other's caches. */
static void merge_word(uint64_t *bits, uint64_t word) {
    if (word & ~*bits) __atomic_fetch_or(bits, word, __ATOMIC_RELAXED);
}

static void merge_bits(struct site *site, const void *content, size_t size) {
    const unsigned char *bytes = content;
    size = smaller(size, sizeof site->bits);
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= size; at += sizeof word) {
        __builtin_memcpy(&word, bytes + at, sizeof word);
        merge_word(&site->bits[at / sizeof word], word);
    }
    uint64_t rest = 0;
    for (size_t i = at; i < size; i++) rest |= (uint64_t)bytes[i] << 8 * (i - at);
    if (rest) merge_word(&site->bits[at / sizeof rest], rest);
}

/* Only a block of a page or more can hold a page that the program has protected. */
void survey_freed(struct site *site, const void *block, size_t request) {
    uint64_t words[VALUE_WORDS];
    if (request < recording->page_size) {
        merge_bits(site, block, request);
    } else {
        int saved = errno;
        merge_bits(site, words, copy_block(words, (uintptr_t)block, sizeof words, request));
        errno = saved;
    }
}

static void note_pointer(uint64_t word, uint32_t holder, uint64_t offset) {
    uint32_t target = word > UINT16_MAX && word <= ADDRESS_MASK && word % 8 == 0 ? site_at(word) : 0;
    for (int i = 0; target && i < MAX_REFERRERS; i++) {
        struct referrer *known = &recording->sites[target].referrers[i];
        if (!known->count || (known->site == holder && known->offset == offset)) {
            *known = (struct referrer){holder, known->count + 1, offset};
            return;
        }
    }
}

static void note_class(struct site *site, uint64_t word) {
    uintptr_t found = class_in(word);
    if (found) site->class_word = !site->class_word || site->class_word == found ? found : MIXED_CLASSES;
}

void survey_globals(void) {
    static uint64_t words[GLOBAL_WORDS];
    uintptr_t end = smaller(globals_end, globals_start + MAX_GLOBALS);
    for (uintptr_t at = globals_start & -sizeof *words; at < end; at += sizeof words) {
        size_t size = smaller(sizeof words, end - at);
        if (!copy_safely(words, at, size)) continue;
        for (size_t i = 0; i < size / sizeof *words; i++) note_pointer(words[i], 0, at + i * sizeof *words);
    }
}

/* Follows the pointers in a sample of each site's blocks. The last survey reads the bits and class of all. */
void survey_blocks(const struct block *blocks, size_t count, bool is_last) {
    static uint64_t words[POINTER_WORDS];
    for (const struct block *block = blocks; block < blocks + count; block++) {
        if (!block->address) continue;
        const struct tally *tally = &recording->tallies[block->tally];
        struct site *site = &recording->sites[tally->site];
        bool is_sample = site->surveyed++ < FIRST_SAMPLES || site->surveyed % SAMPLE_EVERY == 0;
        if (!is_sample && !is_last) continue;
        size_t size = copy_block(words, block->address, smaller(tally->request, sizeof words), tally->request);
        /* The newest block may be only half filled in, with the remains of another in the rest. */
        bool is_settled = is_last || (uint32_t)block->address != tally->newest;
        if (is_settled) merge_bits(site, words, size);
        if ((is_settled || !site->class_word) && size >= sizeof *words) note_class(site, words[0]);
        if (!is_sample) continue;
        for (size_t i = 0; i < size / sizeof *words; i++) note_pointer(words[i], tally->site, i * sizeof *words);
    }
}

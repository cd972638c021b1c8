/* Looks inside blocks. The recorder knows no types: it notes which bits were set, which class a
 * block starts with, and what points to it. truesize joins that with the debug information. */
#include "recorder.h"

#include <string.h>

enum { POINTER_WORDS = 128, FIRST_SAMPLES = 16, SAMPLE_EVERY = 256, MAX_GLOBALS = 1 << 20, GLOBAL_WORDS = 512 };

static size_t smaller(size_t first, size_t second) {
    return first < second ? first : second;
}

static void merge_bits(struct site *site, const unsigned char *content, size_t size) {
    size = smaller(size, sizeof site->bits);
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= size; at += sizeof word) {
        __builtin_memcpy(&word, content + at, sizeof word);
        site->bits[at / sizeof word] |= word;
    }
    for (; at < size; at++) ((unsigned char *)site->bits)[at] |= content[at];
}

void examine(struct site *site, const void *content, size_t size) {
    site->examined++;
    merge_bits(site, content, size);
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

static void survey_globals(void) {
    static uint64_t words[GLOBAL_WORDS];
    uintptr_t end = smaller(globals_end, globals_start + MAX_GLOBALS);
    for (uintptr_t at = globals_start & -sizeof *words; at < end; at += sizeof words) {
        size_t size = smaller(sizeof words, end - at);
        if (!copy_safely(words, at, size)) continue;
        for (size_t i = 0; i < size / sizeof *words; i++) note_pointer(words[i], 0, at + i * sizeof *words);
    }
}

/* Follows the pointers in a sample of each site's blocks. The last survey reads the bits of all. */
void survey(const struct block *blocks, size_t count, bool is_last) {
    static uint64_t words[POINTER_WORDS];
    for (uint32_t at = 1; at <= recording->last_site; at++) recording->sites[at].surveyed = 0;
    for (const struct block *block = blocks; block < blocks + count; block++) {
        if (!block->address) continue;
        const struct tally *tally = &recording->tallies[block->tally];
        struct site *site = &recording->sites[tally->site];
        bool is_sample = site->surveyed++ < FIRST_SAMPLES || site->surveyed % SAMPLE_EVERY == 0;
        if (!is_sample && !is_last) continue;
        size_t size = copy_block(words, block->address, smaller(tally->request, sizeof words), tally->request);
        /* The newest block may be only half filled in, with the remains of another in the rest. */
        bool is_settled = is_last || block->address != site->newest;
        if (is_last && size) examine(site, words, size);
        else if (is_settled) merge_bits(site, (unsigned char *)words, size);
        if (!is_sample) continue;
        if (is_settled && size >= sizeof *words) note_class(site, words[0]);
        for (size_t i = 0; i < size / sizeof *words; i++) note_pointer(words[i], tally->site, i * sizeof *words);
    }
    survey_globals();
}

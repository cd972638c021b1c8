/* The library that `truesize profile` preloads. process.c starts and ends the recording, ledger.c counts
 * blocks, survey.c looks inside them, and linux.c with unwind.c, or macos.c, connects them to the system.
 * None of them calls malloc while it records. */
#define _GNU_SOURCE
#include <sched.h>
#include <stdbool.h>
#include <stddef.h>

#include "recording.h"

#if !defined __x86_64__ && !defined __aarch64__
#error the recorder supports x86_64 and arm64
#endif

#define ADDRESS_MASK ((UINT64_C(1) << IMAGE_SHIFT) - 1)

/* A live block. An unused entry has no address. */
struct block {
    uintptr_t address;
    uint32_t tally, next;
};

enum { SPINS = 200 };

static inline void lock(bool *held) {
    for (unsigned spins = 0; __atomic_load_n(held, __ATOMIC_RELAXED) || __atomic_test_and_set(held, __ATOMIC_ACQUIRE); spins++) {
        if (spins > SPINS) sched_yield();
    }
}

static inline void unlock(bool *held) {
    __atomic_clear(held, __ATOMIC_RELEASE);
}

/* process.c */

/* Null in a process that is not recorded. */
extern struct recording *recording;

void start_recording(void);
void finish_recording(void);
/* Returns the image's number. */
unsigned add_image(const char *path, uintptr_t bias, uintptr_t start, uintptr_t end);
/* Returns false if blocks are not to be counted now. Otherwise leave_recorder must follow. */
bool enter(void);

/* ledger.c */

/* Locks every shard and looks inside the live blocks. */
void survey(bool is_last);
void add_block(void *address, size_t request, size_t size, enum origin origin);
/* Returns the block's tally, or 0 if the block is unknown. Its content is read only if `readable`. */
uint32_t remove_block(void *address, bool readable);
/* Undoes remove_block, for a realloc that failed. */
void restore_block(void *address, uint32_t tally);
/* For a survey, which runs with every shard locked. 0 if no block starts at the address. */
uint32_t site_at(uintptr_t address);

/* survey.c */

void survey_freed(struct site *site, const void *block, size_t request);
void survey_blocks(const struct block *blocks, size_t count, bool is_last);
void survey_globals(void);

/* linux.c and unwind.c, or macos.c */

/* The executable's writable data. */
extern uintptr_t globals_start, globals_end;

/* Returns false if this thread is already in the recorder, as a signal handler may find it. */
bool enter_recorder(void);
void leave_recorder(void);
void capture_stack(uint64_t frames[MAX_FRAMES]);
/* Returns false, and does not fault, if the memory cannot be read. */
bool copy_safely(void *to, uintptr_t from, size_t size);
/* Copies the start of a live block, and returns how many bytes were safe to read. */
size_t copy_block(void *to, uintptr_t from, size_t size, size_t request);
/* The vtable or class that a block's first word may stand for, or 0. */
uintptr_t class_in(uint64_t word);

/* unwind.c */

unsigned image_of(uintptr_t address);
void forget_unwind_rules(void);

/* With -DFOLLOWED, this is the program after each piece of advice was followed. */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum colour { RED, GREEN, BLUE };

#ifndef FOLLOWED
struct padded { char a; double b; char c; double d; char e; };
struct wide { void *owner; uint64_t id; uint64_t level; void *spare; };
struct flagged { void *owner, *next; uint32_t hash; enum colour colour; bool open, dirty, shared; };
enum { BUFFER = 1033 };
#else
struct padded { double b, d; char a, c, e; };
struct wide { void *owner; uint64_t id; uint8_t level; };
struct flagged { void *owner, *next; uint32_t hash; uint8_t colour; bool open, dirty, shared; };
enum { BUFFER = 1032 };
#endif
struct tight { uint64_t a, b, c; uint8_t d; };

void *volatile kept;

int main(void) {
    for (uint64_t i = 0; i < 1000; i++) {
        struct padded *padded = calloc(1, sizeof *padded);
        kept = padded;
        for (int again = 0; again < 2; again++) {
            struct wide *wide = calloc(1, sizeof *wide);
            *wide = (struct wide){padded, ~i, i % 200};
            kept = wide;
        }
        struct flagged *flagged = calloc(1, sizeof *flagged);
        *flagged = (struct flagged){padded, padded, ~i, i % 3, i & 1, i & 2, i & 4};
        kept = flagged;
        struct tight *tight = malloc(sizeof *tight);
        *tight = (struct tight){~i, ~i, ~i, 255};
        kept = tight;
        if (i % 10 == 0) kept = malloc(BUFFER);
    }
}

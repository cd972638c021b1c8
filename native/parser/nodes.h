/* Numbers each distinct cursor and type, in the order that they are first met. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Nodes are compared as bytes, so what a type leaves of one is zero. */
struct node {
    uint64_t is_type;
    union {
        CXCursor cursor;
        CXType type;
    };
};

static struct node *nodes;
static uint32_t node_count;
/* A hash table that is at most half full. A slot holds a node's number plus 1, or 0. */
static uint32_t *slots, slot_count;

static void *resized(void *block, size_t size) {
    block = realloc(block, size);
    if (!block) {
        abort();
    }
    return block;
}

static uint32_t *slot_of(const struct node *node) {
    uintptr_t words[sizeof *node / sizeof(uintptr_t)];
    uint64_t hash = 0;
    memcpy(words, node, sizeof words);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        hash = (hash + words[i]) * 0x9e3779b97f4a7c15u;
    }
    uint32_t at = (uint32_t)(hash >> 32) & (slot_count - 1);
    while (slots[at] && memcmp(&nodes[slots[at] - 1], node, sizeof *node) != 0) {
        at = (at + 1) & (slot_count - 1);
    }
    return &slots[at];
}

static uint32_t number_of(const struct node *node) {
    if (node_count == slot_count / 2) {
        slot_count = slot_count ? 2 * slot_count : 1024;
        nodes = resized(nodes, slot_count / 2 * sizeof *nodes);
        slots = resized(slots, slot_count * sizeof *slots);
        memset(slots, 0, slot_count * sizeof *slots);
        for (uint32_t i = 0; i < node_count; i++) {
            *slot_of(&nodes[i]) = i + 1;
        }
    }
    uint32_t *slot = slot_of(node);
    if (!*slot) {
        memcpy(&nodes[node_count], node, sizeof *node);
        *slot = ++node_count;
    }
    return *slot - 1;
}

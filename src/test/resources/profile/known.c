/* A heap that is known by construction. Every struct but the last three has 32 bytes, so that size tells none apart. */
#include <stdlib.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))
#define NEW(type) ((type *)xmalloc(sizeof(type)))
#define KEEP(block) (kept[count++] = (block))

struct apple { struct apple *next; struct pear *pear; char *label; long weight; };
struct pear { double girth, height, depth, weight; };
typedef struct { long row, column, sheet, book; } Cell;
struct plum { int stone[8]; };
struct fig { short seeds[16]; };
struct lime { float zest[8]; };
struct date { char day[32]; };
struct point { int x, y, z; };
struct text { size_t length; char bytes[]; };
struct scratch { char bytes[40]; };

void *volatile kept[4096];
int count;
struct apple *apples;
/* Debug information has only the types of variables. */
Cell *no_cell;
struct scratch *no_scratch;

NOINLINE void *xmalloc(size_t size) {
    void *block = malloc(size);
    if (!block) abort();
    return block;
}

/* An optimiser makes this a tail call, which leaves no frame. */
NOINLINE struct plum *new_plum(void) {
    return malloc(sizeof(struct plum));
}

NOINLINE void add_apple(void) {
    struct apple *apple = xmalloc(sizeof *apple);
    apple->pear = calloc(1, sizeof *apple->pear);
    apple->label = malloc(32);
    strcpy(apple->label, "no struct");
    apple->next = apples;
    apples = apple;
}

NOINLINE void add_others(void) {
    struct fig *fig; struct lime *lime;
    fig = malloc(sizeof *fig); KEEP(fig); lime = malloc(sizeof *lime); KEEP(lime);
    /* A new struct date is not what this makes. */
    char *copy = strdup("thirty-one characters and a nul");
    KEEP(copy);
}

NOINLINE void add_text(size_t length) {
    size_t size = sizeof(struct text) + length;
    struct text *text = xmalloc(size);
    text->length = length;
    KEEP(text);
}

int main(void) {
    struct date today = {{0}};
    for (int i = 0; i < 100; i++) add_apple();
    for (int i = 0; i < 200; i++) KEEP(NEW(Cell));
    for (int i = 0; i < 300; i++) KEEP(new_plum());
    for (int i = 0; i < 40; i++) add_others();
    for (int i = 0; i < 50; i++) add_text(i);
    KEEP(calloc(1000, sizeof(struct point)));
    struct point *growing = NULL;
    for (size_t length = 1; length <= 64; length *= 2) growing = realloc(growing, length * sizeof *growing);
    KEEP(growing);

    /* These are live at the peak, and not at exit. */
    int first = count;
    for (int i = 0; i < 500; i++) KEEP(malloc(sizeof(struct scratch)));
    while (count > first) free(kept[--count]);
    KEEP(&today);
    return 7;
}

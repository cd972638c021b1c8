/* A mock with Darwin's calls, which rounds to four classes per doubling and then to 16 KiB. */
#include <stddef.h>
#include <sys/mman.h>

size_t malloc_good_size(size_t request) {
    size_t step = 16;
    while (step * 8 < request && step < 4096) step *= 2;
    if (request > 32768) step = 16384;
    return request ? (request + step - 1) / step * step : 16;
}

void *calloc(size_t count, size_t size) {
    size_t block = malloc_good_size(count * size);
    size_t *pages = mmap(0, block + 16, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    pages[0] = block;
    return pages + 2;
}

size_t malloc_size(const void *block) { return ((const size_t *)block)[-2]; }

void free(void *block) { munmap((size_t *)block - 2, malloc_size(block) + 16); }

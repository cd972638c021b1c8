/* Reports a table of records as the running program sees it, and allocates each record. */
#include "harness.h"
#include "table.h"

#include <limits.h>
#include <string.h>

/* A big-endian machine counts the bits of a byte from the top. */
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define BIT_IN_BYTE(bit) (CHAR_BIT - 1 - (bit))
#else
#define BIT_IN_BYTE(bit) (bit)
#endif

/* The first bit set in the image is the bit-field's offset, and the number set is its width. */
static void report_bit_field(const unsigned char *image, truesize_word size, int length, const char *name) {
    unsigned long long offset = 0, width = 0;
    for (truesize_word byte = 0; byte < size; byte++) {
        for (unsigned bit = 0; image[byte] && bit < CHAR_BIT; bit++) {
            if ((image[byte] >> BIT_IN_BYTE(bit) & 1) && width++ == 0) {
                offset = byte * CHAR_BIT + bit;
            }
        }
    }
    truesize_line("member %.*s offset=%llu width=%llu", length, name, offset, width);
}

void truesize_report_records(const void *table, const char *names) {
    const struct truesize_table_head *head = table;
    const truesize_word *words = (const truesize_word *)(head + 1);
    for (truesize_word i = 0; i < head->truesize_row_count; i++) {
        unsigned long long first = words[2 * i], second = words[2 * i + 1];
        char kind = *names++;
        int length = (int)strcspn(names, "\n");
        switch (kind) {
        case TRUESIZE_RECORD_ROW:
            truesize_report_block(first);
            truesize_line("type %.*s", length, names);
            truesize_line("whole size=%llu align=%llu", first, second);
            break;
        case TRUESIZE_MEMBER_ROW:
            truesize_line("member %.*s offset=%llu width=%llu", length, names, first * CHAR_BIT, second * CHAR_BIT);
            break;
        case TRUESIZE_FLEXIBLE_ROW:
            truesize_line("member %.*s offset=%llu", length, names, first * CHAR_BIT);
            break;
        case TRUESIZE_BITS_ROW:
            report_bit_field((const unsigned char *)table + first, second, length, names);
            break;
        }
        names += length + 1;
    }
}

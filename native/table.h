/* The table of figures that the compiler fills in for the user's records.
 *
 * truesize generates a file that includes the user's source, then this, then one row for each record
 * and member. The table is constant and has no relocations, so the same bytes can be read from the
 * object file or from a running program. It holds questions only, never an expected answer.
 *
 * This follows arbitrary user code, so it includes nothing and every name has the prefix. */
#ifndef TRUESIZE_TABLE_H
#define TRUESIZE_TABLE_H

typedef unsigned long long truesize_word;

enum truesize_row_kind {
    TRUESIZE_RECORD_ROW,   /* sizeof, _Alignof */
    TRUESIZE_MEMBER_ROW,   /* offsetof, sizeof */
    TRUESIZE_FLEXIBLE_ROW, /* offsetof */
    TRUESIZE_BITS_ROW      /* where in the table a record with only this bit-field set lies, and its size */
};

struct truesize_row {
    truesize_word truesize_kind, truesize_first, truesize_second;
};

/* The rows follow this directly, and the bit-field images follow them. */
struct truesize_table_head {
    char truesize_marker[24];
    truesize_word truesize_row_count;
};

#define TRUESIZE_HEAD(rows) {"truesize table of rows", rows}
/* GCC's _Alignof leaves out what a wide vector adds, though a member gets it. */
#define TRUESIZE_ALIGN(type) (__alignof__(type) > __BIGGEST_ALIGNMENT__ ? __alignof__(type) : __extension__ _Alignof(type))
#define TRUESIZE_RECORD(type) {TRUESIZE_RECORD_ROW, sizeof(type), TRUESIZE_ALIGN(type)}
#define TRUESIZE_MEMBER(type, name) \
    {TRUESIZE_MEMBER_ROW, __builtin_offsetof(type, name), sizeof(((type *)0)->name)}
#define TRUESIZE_FLEXIBLE(type, name) {TRUESIZE_FLEXIBLE_ROW, __builtin_offsetof(type, name), 0}
#define TRUESIZE_BITS(type, image) \
    {TRUESIZE_BITS_ROW, __builtin_offsetof(struct truesize_table, image), sizeof(type)}

#ifdef __cplusplus
#undef TRUESIZE_RECORD
#define TRUESIZE_RECORD(type) {TRUESIZE_RECORD_ROW, sizeof(type), __alignof__(type)}
#define TRUESIZE_IMAGE(type, name) {.name = (__decltype(((type *)0)->name))-1}
#define TRUESIZE_EXPORT extern "C"
#else
#define TRUESIZE_IMAGE(type, name) {.name = -1}
#define TRUESIZE_EXPORT
#endif

#endif

/* The built-in suite of records: published worked examples, then a case for every layout rule.
 * Recordings hold a digest of this file's declarations, so new cases belong in a new file. */

/* Worked examples */
struct double_first { double a; char b; int c; short d; };
struct char_first { char a; double b; int c; short d; };
struct well_ordered { double a; char b; short c; int d; };
struct holds_struct { char a; struct { char x; int y; short z; } inner; };
struct int_first { int a; char b; long c; short d; };
struct descending { double a; int b; char c; short d; };
struct holds_descending { int a; char b; long c; short d; struct descending e; };

/* Scalars whose size or alignment depends on the target */
struct with_long { char c; long value; };
struct with_long_long { char c; long long value; };
struct with_pointers { char c; void *data; int (*function)(int); };
struct with_long_double { char c; long double value; };
struct with_complex { char c; _Complex float f; char d; _Complex double z; _Complex long double l; };
#ifdef __SIZEOF_INT128__
struct with_int128 { char c; __int128 value; };
#endif

/* Enums */
enum colour { RED, GREEN };
enum __attribute__((packed)) tiny { TINY = 200 };
struct with_enums { char c; enum colour plain; enum tiny packed; };

/* Unions, nesting and anonymous members */
union padded_union { char text[5]; int number; };
struct with_anonymous { char c; union { int i; struct { char x; double y; }; }; short after; };
typedef struct { char c; struct { short s; char t; } pairs[3]; } tagless;

/* Arrays */
struct with_matrix { char c; short cells[3][5]; };
struct with_flexible { char c; long long items[]; };
struct with_empty_array { char c; int none[0]; char after; };
struct empty {};

/* Bit-fields */
struct bits_share { unsigned a : 3; unsigned b : 7; char after; };
struct bits_straddle { unsigned a : 30; unsigned b : 7; };
struct bits_mixed { unsigned char a : 3; unsigned short b : 9; unsigned long long c : 21; char d; };
struct bits_unnamed { char before; int : 5; };
struct bits_zero_width { char before; long long : 0; char after; };
struct bits_zero_between { char a : 2; int : 0; char b : 2; };
struct bits_aligned { char a : 2; int b : 3 __attribute__((aligned(8))); };
union bits_in_union { int a : 9; char b; };
struct __attribute__((packed)) bits_packed { char a : 7; int b : 31; _Bool c : 1; };

/* packed and aligned */
struct packed_record { char c; int i; } __attribute__((packed));
struct packed_member { char c; int i __attribute__((packed)); short s; };
struct aligned_member { char c; _Alignas(32) char wide; _Alignas(double) char like_double; };
struct aligned_record { char c; } __attribute__((aligned(2 * sizeof(long long))));
struct aligned_to_maximum { char c __attribute__((aligned)); };
struct packed_then_aligned { char c; int i __attribute__((aligned(2))); } __attribute__((packed));
typedef long long loose_long __attribute__((aligned(2)));
typedef char strict_char __attribute__((aligned(16)));
struct aligned_typedefs { char c; loose_long lowered; strict_char raised; };

/* #pragma pack */
#pragma pack(push, 2)
struct pack_caps { char c; double d; struct double_first keeps_its_holes; };
struct pack_beats_aligned { char c; int i __attribute__((aligned(16))); };
struct pack_lets_bits_cross { char a : 7; int b : 31; };
#pragma pack(push, named, 1)
struct pack_nested { char c; int i; };
#pragma pack(pop, named)
struct pack_restored { char c; int i; };
#pragma pack(pop)
_Pragma("pack(4)") struct pack_by_operator { char c; double d; }; _Pragma("pack()")

/* Atomic and vector types */
struct with_atomics { char c; _Atomic long long counter; char d; _Atomic short flags; };
typedef float four_floats __attribute__((vector_size(16)));
struct with_vectors { char c; four_floats narrow; };

/* Sizes just past a size class of some allocator */
struct just_over_128 { char bytes[129]; };
struct just_over_1024 { char bytes[1025]; };
struct just_over_32768 { char bytes[32769]; };

/* What gcc lacks or lays out differently. A witness other than clang leaves this file out. */
struct with_bit_int { char c; _BitInt(9) small; _BitInt(37) medium; unsigned _BitInt(100) wide; };
struct three_bytes { char bytes[3]; };
struct with_odd_atomic { char c; _Atomic struct three_bytes odd; };
typedef double four_doubles __attribute__((vector_size(32)));
struct with_wide_vector { char c; four_doubles wide; };

/* Apart from records.h, so that a compiler without _BitInt can take that. */
struct with_bit_int { char c; _BitInt(9) small; _BitInt(37) medium; unsigned _BitInt(100) wide; };

package dev.truesize.evidence;

/**
 * What an allocator handed out for one call of {@code calloc}.
 *
 * @param goodSize {@code malloc_good_size}, or 0 where there is none
 * @param alignment the alignment of the address, counted no higher than 16
 */
public record Block(long request, long size, long goodSize, long alignment, long dirtyBytes) {}

// The predefined macros that differ between GCC and clang, as GCC has them. GccBranches renames each macro that is named
// after #define or #undef, here and in the user's files. Any other macro below is clang's.

// Which compiler this is. TRUESIZE_GCC is the version that is being tried.
#define __GNUC__ TRUESIZE_GCC
#define __GNUC_MINOR__ 1
#define __GNUC_PATCHLEVEL__ 0
#define __GNUC_PREREQ(major, minor) ((major) <= TRUESIZE_GCC)
#define __GNUC_PREREQ__(major, minor) ((major) <= TRUESIZE_GCC)
#define __GXX_ABI_VERSION (1005 + TRUESIZE_GCC)
#define __VERSION__ "12.2.0"
#ifdef __cplusplus
#define __GNUG__ TRUESIZE_GCC
#endif

// Only clang has these.
#undef __clang__
#undef __clang_major__
#undef __clang_minor__
#undef __clang_patchlevel__
#undef __clang_version__
#undef __llvm__
#undef __apple_build_version__
#undef __has_feature
#undef __has_extension
#undef __has_warning
#undef __is_identifier
#undef __BITINT_MAXWIDTH__
#undef __BOOL_WIDTH__
#undef __FLOAT128__
#undef __LLONG_WIDTH__
#undef __POINTER_WIDTH__

// clang names the byte order on every processor.
#if (defined __powerpc__ || defined __APPLE__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define __LITTLE_ENDIAN__ 1
#elif defined __powerpc__
#define __BIG_ENDIAN__ 1
#endif

// Only GCC has these.
#define __FLOAT_WORD_ORDER__ __BYTE_ORDER__
#define __FLT128_MAX__ 1.0L
#define __FLT128_MANT_DIG__ 113
#define __GCC_IEC_559 2
#define __LONG_LONG_WIDTH__ 64
#if defined __x86_64__ || defined __i386__
#define __SIZEOF_FLOAT80__ __SIZEOF_LONG_DOUBLE__
#endif
#ifdef __linux__
#define __STDC_IEC_559__ 1
#define __STDC_IEC_559_COMPLEX__ 1
#define __STDC_ISO_10646__ 201706L
#endif

// Only GCC has these, and only under some flags. They are defined so that a type that depends on one is not exact.
#define __ASSOCIATIVE_MATH__ 1
#define __NO_SIGNED_ZEROS__ 1
#define __NO_TRAPPING_MATH__ 1
#define __RECIPROCAL_MATH__ 1
#define __ROUNDING_MATH__ 1

// These have other values.
#if defined __AVX512F__
#define __BIGGEST_ALIGNMENT__ 64
#elif defined __AVX__
#define __BIGGEST_ALIGNMENT__ 32
#elif defined __arm__ || defined __s390__
#define __BIGGEST_ALIGNMENT__ 8
#else
#define __BIGGEST_ALIGNMENT__ 16
#endif
#ifdef _WIN32
#define __INT_FAST16_TYPE__ short
#define __INT_FAST32_TYPE__ int
#else
#define __INT_FAST16_TYPE__ __INTPTR_TYPE__
#define __INT_FAST32_TYPE__ __INTPTR_TYPE__
#endif
#define __UINT_FAST16_TYPE__ unsigned __INT_FAST16_TYPE__
#define __UINT_FAST32_TYPE__ unsigned __INT_FAST32_TYPE__

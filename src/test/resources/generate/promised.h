/* promised.api lists what release 0.2.0 generates for this file on arm64-macos, x86_64-linux and x86_64-windows. */
struct arena { long size; char name[4]; unsigned flags : 3; struct { int x; } inner; void *next; };
typedef struct method_handle { int class, allocate, reinterpret; double samples[]; } handle_t;
struct string { _Bool empty; };
typedef struct { int q, r; } pair;

/* The members' function types, and the variable, want the names of classes and methods that the release has. */
struct table { int (*lookup)(int); int (*Visit)(pair); };
typedef void (*table_visit)(const char *name, unsigned long size);
typedef void (*function)(void);
extern int wait_;

enum { LIMIT = 4, Float, String, Pair = 9, new };
#define NAME "name"
#define NOWHERE ((void *)0)
#ifdef _WIN32
#define ONLY_WINDOWS 1
#endif

int wait(int *status);
int print(const char *format, ...);
const char *version(void);
void sort(void *base, int (*compare)(const void *, const void *));
struct arena *grow(struct arena *, unsigned char by);

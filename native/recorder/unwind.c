/* Walks the stack of optimised ELF code, which has no frame pointers. The rule for each return
 * address is read from .eh_frame once and cached, as libgcc's unwinder would read it at every call. */
#include "recorder.h"

#include <errno.h>
#include <link.h>
#include <string.h>
#include <unistd.h>

#ifdef __x86_64__
enum { FRAME_POINTER = 6, STACK_POINTER = 7, RETURN_ADDRESS = 16 };
#define READ_REGISTERS "lea 0(%%rip), %0; mov %%rsp, %1; mov %%rbp, %2"
#else
enum { FRAME_POINTER = 29, STACK_POINTER = 31, RETURN_ADDRESS = 30 };
#define READ_REGISTERS "adr %0, .; mov %1, sp; mov %2, x29"
#endif

enum { CACHE_BITS = 15, CACHE_WAYS = 4, MAX_REMEMBERED = 8, MAX_FRAME_SIZE = 1 << 23, UNKNOWN = 1 };

/* How to find a caller's registers from the canonical frame address (CFA), its stack pointer. */
union rule {
    struct {
        uint64_t cfa_offset : 23, from_frame_pointer : 1, image : 12;
        /* Words below the CFA. A frame pointer that was not saved has 0, and so has a stack's end. */
        uint64_t return_address : 14, frame_pointer : 14;
    };
    uint64_t packed;
};

/* `check` is the address XOR the rule, so an entry that another thread is writing fails to match. */
static struct { uint64_t check, rule; } cache[(1 << CACHE_BITS) + CACHE_WAYS];

struct bases { void *text, *data, *function; };
extern const uint8_t *_Unwind_Find_FDE(uintptr_t address, struct bases *bases);

uintptr_t globals_start, globals_end;

/* Images */

struct search { uintptr_t address, bias, start, end; const char *path; };

static int holds_address(struct dl_phdr_info *info, size_t size, void *argument) {
    (void)size;
    struct search *search = argument, here = {search->address, info->dlpi_addr, UINTPTR_MAX, 0, info->dlpi_name};
    for (const ElfW(Phdr) *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum; segment++) {
        if (segment->p_type != PT_LOAD) continue;
        uintptr_t start = info->dlpi_addr + segment->p_vaddr;
        if (start < here.start) here.start = start;
        here.end = start + segment->p_memsz;
        /* The executable is listed first, and its data is in its last segment. */
        if (!globals_end) globals_start = start;
    }
    if (!globals_end) globals_end = here.end;
    if (here.address < here.start || here.address >= here.end) return 0;
    *search = here;
    return 1;
}

unsigned image_of(uintptr_t address) {
    struct search found = {.address = address};
    if (!dl_iterate_phdr(holds_address, &found)) return 0;
    char path[sizeof recording->images->path] = "";
    if (found.end == globals_end) {
        if (readlink("/proc/self/exe", path, sizeof path - 1) < 0) return 0;
    } else if (found.path[0] != '/' && getcwd(path, sizeof path / 2) && strlen(found.path) < sizeof path / 2 - 1) {
        strcat(strcat(path, "/"), found.path);
    }
    return add_image(path[0] ? path : found.path, found.bias, found.start, found.end);
}

/* Call frame information, as in section 6.4 of DWARF 5 */

/* A saved register's offset from the CFA is 0 if the register is unchanged, or else may be UNKNOWN. */
struct row { int64_t cfa_register, cfa_offset, return_address, frame_pointer; };

struct machine {
    const uint8_t *at;
    uintptr_t location;
    int64_t code_factor, data_factor;
    struct row row, initial;
};

static int64_t leb128(struct machine *in, bool is_signed) {
    uint64_t value = 0;
    unsigned shift = 0;
    do {
        value |= (uint64_t)(*in->at & 0x7f) << shift;
        shift += 7;
    } while (*in->at++ & 0x80);
    return is_signed && shift < 64 && in->at[-1] & 0x40 ? value | UINT64_MAX << shift : value;
}

static uint32_t fixed(struct machine *in, size_t size) {
    uint32_t value = 0;
    memcpy(&value, in->at, size);
    in->at += size;
    return value;
}

static void skip_block(struct machine *in) {
    int64_t length = leb128(in, false);
    in->at += length;
}

static void save(struct machine *in, int64_t which, int64_t offset) {
    if (which == RETURN_ADDRESS) in->row.return_address = offset;
    if (which == FRAME_POINTER) in->row.frame_pointer = offset;
}

static void restore(struct machine *in, int64_t which) {
    save(in, which, which == RETURN_ADDRESS ? in->initial.return_address : in->initial.frame_pointer);
}

/* Runs instructions up to the row for an address. Returns false at one that it does not know. */
static bool run(struct machine *in, const uint8_t *end, uintptr_t address) {
    struct row remembered[MAX_REMEMBERED];
    int depth = 0;
    while (in->at < end && in->location <= address) {
        uint8_t code = *in->at++;
        bool names_register = (code >= 0x05 && code <= 0x09) || code == 0x10 || code == 0x11 || code == 0x16;
        int64_t operand = names_register ? leb128(in, false) : code & 0x3f;
        switch (code & 0xc0 ? code & 0xc0 : code) {
        case 0x00: case 0x2d: /* nop, negate_ra_state */ break;
        case 0x40: /* advance_loc */ in->location += operand * in->code_factor; break;
        case 0x02: case 0x03: case 0x04: in->location += fixed(in, 1 << (code - 2)) * in->code_factor; break;
        case 0x80: case 0x05: case 0x11: /* offset */ save(in, operand, leb128(in, code == 0x11) * in->data_factor); break;
        case 0xc0: case 0x06: /* restore */ restore(in, operand); break;
        case 0x07: /* undefined */ save(in, operand, UNKNOWN); break;
        case 0x08: /* same_value */ save(in, operand, 0); break;
        case 0x09: /* register */ leb128(in, false); save(in, operand, UNKNOWN); break;
        case 0x10: case 0x16: /* expression */ skip_block(in); save(in, operand, UNKNOWN); break;
        case 0x0a: /* remember_state */ if (depth == MAX_REMEMBERED) return false; remembered[depth++] = in->row; break;
        case 0x0b: /* restore_state */ if (depth == 0) return false; in->row = remembered[--depth]; break;
        case 0x0c: /* def_cfa */ in->row.cfa_register = leb128(in, false); in->row.cfa_offset = leb128(in, false); break;
        case 0x0d: /* def_cfa_register */ in->row.cfa_register = leb128(in, false); break;
        case 0x0e: /* def_cfa_offset */ in->row.cfa_offset = leb128(in, false); break;
        case 0x0f: /* def_cfa_expression */ skip_block(in); in->row.cfa_register = -1; break;
        case 0x2e: /* GNU_args_size */ leb128(in, false); break;
        default: return false;
        }
    }
    return true;
}

/* Takes the one form of entry that compilers emit: with augmentation data, and addresses of 4 bytes. */
static bool read_row(uintptr_t return_address, struct row *row) {
    struct bases bases;
    /* makecontext plants the start of a function as a return address. No frame lies beyond it. */
    if (_Unwind_Find_FDE(return_address, &bases) && (uintptr_t)bases.function == return_address) return false;
    const uint8_t *description = _Unwind_Find_FDE(return_address - 1, &bases);
    if (!description) return false;
    struct machine in = {.at = description, .location = (uintptr_t)bases.function};
    const uint8_t *end = description + 4 + fixed(&in, 4);
    const uint8_t *common = description + 4 - fixed(&in, 4);
    in.at = common;
    const uint8_t *common_end = common + 4 + fixed(&in, 4);
    const char *augmentation = (const char *)common + 9;
    if (strcmp(augmentation, "zR") && strcmp(augmentation, "zPLR")) return false;
    in.at = (const uint8_t *)augmentation + strlen(augmentation) + 1;
    in.code_factor = leb128(&in, false);
    in.data_factor = leb128(&in, true);
    leb128(&in, false);
    skip_block(&in);
    if ((in.at[-1] & 0x07) != 0x03 || !run(&in, common_end, UINTPTR_MAX)) return false;
    in.initial = in.row;
    in.at = description + 16;
    skip_block(&in);
    if (!run(&in, end, return_address - 1)) return false;
    *row = in.row;
    return true;
}

static bool is_slot(int64_t offset) {
    return offset <= 0 && offset % 8 == 0 && offset > -(8 << 14);
}

static union rule read_rule(uintptr_t return_address) {
    int saved = errno;
    union rule rule = {.image = image_of(return_address)};
    struct row row;
    if (read_row(return_address, &row) && (row.cfa_register == STACK_POINTER || row.cfa_register == FRAME_POINTER) &&
        row.cfa_offset >= 0 && row.cfa_offset < MAX_FRAME_SIZE && is_slot(row.return_address) && is_slot(row.frame_pointer)) {
        rule.cfa_offset = row.cfa_offset;
        rule.from_frame_pointer = row.cfa_register == FRAME_POINTER;
        rule.return_address = row.return_address / -8;
        rule.frame_pointer = row.frame_pointer / -8;
    }
    errno = saved;
    return rule;
}

static union rule rule_for(uintptr_t return_address) {
    size_t first = return_address * UINT64_C(0x9e3779b97f4a7c15) >> (64 - CACHE_BITS), at = first;
    for (;; at++) {
        uint64_t check = __atomic_load_n(&cache[at].check, __ATOMIC_RELAXED);
        uint64_t rule = __atomic_load_n(&cache[at].rule, __ATOMIC_RELAXED);
        if ((check ^ rule) == return_address) return (union rule){.packed = rule};
        if (!check || at == first + CACHE_WAYS - 1) break;
    }
    union rule rule = read_rule(return_address);
    __atomic_store_n(&cache[at].check, return_address ^ rule.packed, __ATOMIC_RELAXED);
    __atomic_store_n(&cache[at].rule, rule.packed, __ATOMIC_RELAXED);
    return rule;
}

void forget_unwind_rules(void) {
    memset(cache, 0, sizeof cache);
}

/* Leaves out the recorder's own frames, whose image is that of the first. */
void capture_stack(uint64_t frames[MAX_FRAMES]) {
    uintptr_t address, stack, frame;
    __asm__ volatile(READ_REGISTERS : "=&r"(address), "=&r"(stack), "=&r"(frame));
    union rule rule = rule_for(address);
    unsigned own_image = rule.image;
    for (int count = 0; count < MAX_FRAMES && rule.return_address;) {
        uintptr_t cfa = (rule.from_frame_pointer ? frame : stack) + rule.cfa_offset;
        if (cfa <= stack || cfa - stack >= MAX_FRAME_SIZE) return;
        stack = cfa;
        address = *((uintptr_t *)cfa - rule.return_address) & ADDRESS_MASK;
        if (rule.frame_pointer) frame = *((uintptr_t *)cfa - rule.frame_pointer);
        if (!address) return;
        rule = rule_for(address);
        if (rule.image != own_image) frames[count++] = (uint64_t)rule.image << IMAGE_SHIFT | address;
    }
}

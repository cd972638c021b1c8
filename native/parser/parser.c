/* Parses one file with libclang, and answers questions about it on standard input and output. In a
 * process of its own, a crash or a runaway parse cannot take the JVM with it.
 *
 * Usage: parser LIBCLANG [FILE FLAG...]
 *        parser LIBCLANG --tokens
 *        parser --blocks SIZE...
 *
 * The first reply is libclang's version. The first request is the options of the parse, and its
 * reply the outcome. Each request then puts one question to many nodes: its name, an argument, and
 * the nodes' numbers. A Query names each question. With --tokens, each request is a text. */
#include "libclang.h"

#include "nodes.h"

#include "answers.h"

#include "blocks.h"

#include "tokens.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

enum { CANNOT_LOAD = 3, STACK_SIZE = 256 << 20 };

static void *library;
static CXTranslationUnit unit;
static FILE *requests, *replies;
static char *argument;
static const char *const *flags;
static int flag_count;

static void give_up(void) {
    fprintf(stderr, "%s\n", dlerror());
    _exit(CANNOT_LOAD);
}

static void send_reply(void) {
    uint32_t size = (uint32_t)reply_size;
    fwrite(&size, sizeof size, 1, replies);
    fwrite(reply, 1, reply_size, replies);
    fflush(replies);
    reply_size = 0;
}

/* A block follows its size. The end of the input is the end of the work. */
static void *receive(uint32_t *size) {
    if (fread(size, sizeof *size, 1, requests) != 1) {
        _exit(0);
    }
    char *block = resized(NULL, *size + 1);
    block[fread(block, 1, *size, requests)] = 0;
    return block;
}

static ChildVerdict on_child(CXCursor child, CXCursor parent, void *data) {
    put_cursor(child);
    return CXChildVisit_Continue;
}

/* The argument is a list of kinds, each between commas. */
static ChildVerdict on_descendant(CXCursor child, CXCursor parent, void *after_match) {
    char kind[16];
    snprintf(kind, sizeof kind, ",%d,", child.kind);
    if (!strstr(argument, kind)) {
        return CXChildVisit_Recurse;
    }
    put_cursor(child);
    return (ChildVerdict)(intptr_t)after_match;
}

static FieldVerdict on_field(CXCursor field, void *data) {
    put_cursor(field);
    return CXVisit_Continue;
}

static void on_file(void *file, CXSourceLocation *includers, unsigned depth, void *data) {
    put_string(clang.getFileName(file));
}

static ChildVerdict keep_last(CXCursor child, CXCursor parent, void *last) {
    *(CXCursor *)last = child;
    return CXChildVisit_Continue;
}

static void children(struct node of) {
    clang.visitChildren(of.cursor, on_child, NULL);
    put_int(END_OF_LIST);
}

static void outer_descendants(struct node of) {
    clang.visitChildren(of.cursor, on_descendant, (void *)CXChildVisit_Continue);
    put_int(END_OF_LIST);
}

static void all_descendants(struct node of) {
    clang.visitChildren(of.cursor, on_descendant, (void *)CXChildVisit_Recurse);
    put_int(END_OF_LIST);
}

static void fields(struct node of) {
    clang.Type_visitFields(of.type, on_field, NULL);
    put_int(END_OF_LIST);
}

static void parameters(struct node of) {
    for (int i = 0; i < clang.getNumArgTypes(of.type); i++) {
        put_type(clang.getArgType(of.type, i));
    }
    put_int(END_OF_LIST);
}

static void template_arguments(struct node of) {
    for (int i = 0; i < clang.Type_getNumTemplateArguments(of.type); i++) {
        put_type(clang.Type_getTemplateArgumentAsType(of.type, i));
    }
    put_int(END_OF_LIST);
}

static void arguments(struct node of) {
    for (int i = 0; i < clang.Cursor_getNumArguments(of.cursor); i++) {
        put_cursor(clang.Cursor_getArgument(of.cursor, i));
    }
    put_int(END_OF_LIST);
}

/* Empty before LLVM 17, which added these functions. */
static void put_operator(CXCursor of, const char *kind_name, const char *spelling_name) {
    int (*kind)(CXCursor) = dlsym(library, kind_name);
    CXString (*spelling)(int) = dlsym(library, spelling_name);
    if (kind && spelling) {
        put_string(spelling(kind(of)));
    } else {
        put_text("");
    }
}

static void unary_operator(struct node of) {
    put_operator(of.cursor, "clang_getCursorUnaryOperatorKind", "clang_getUnaryOperatorKindSpelling");
}

static void binary_operator(struct node of) {
    put_operator(of.cursor, "clang_getCursorBinaryOperatorKind", "clang_getBinaryOperatorKindSpelling");
}

static void place(struct node of) { put_place(clang.getCursorLocation(of.cursor)); }

static void start(struct node of) { put_place(clang.getRangeStart(clang.getCursorExtent(of.cursor))); }

static void end(struct node of) { put_place(clang.getRangeEnd(clang.getCursorExtent(of.cursor))); }

/* The line and the file as #line has them, and as the preprocessor prints them. */
static void presumed_start(struct node of) {
    CXString file;
    unsigned line;
    clang.getPresumedLocation(clang.getRangeStart(clang.getCursorExtent(of.cursor)), &file, &line, NULL);
    put_string(file);
    put_int((int32_t)line);
}

static void raw_place(struct node of) { put_int(clang.getCursorLocation(of.cursor).int_data); }

static void in_system_header(struct node of) {
    put_int(clang.Location_isInSystemHeader(clang.getCursorLocation(of.cursor)));
}

static void property_attributes(struct node of) {
    put_int(clang.Cursor_getObjCPropertyAttributes(of.cursor, 0));
}

static void printed(struct node of) {
    static void *terse;
    if (!terse) {
        terse = clang.getCursorPrintingPolicy(of.cursor);
        clang.PrintingPolicy_setProperty(terse, CXPrintingPolicy_TerseOutput, 1);
        /* The result is lexed, and a path may hold a quote. */
        clang.PrintingPolicy_setProperty(terse, CXPrintingPolicy_AnonymousTagLocations, 0);
    }
    put_string(clang.getCursorPrettyPrinted(of.cursor, terse));
}

static void printed_if_attributed(struct node of) {
    if (clang.Cursor_hasAttrs(of.cursor)) {
        printed(of);
    } else {
        put_text("");
    }
}

static void value(struct node of) {
    void *result = clang.Cursor_Evaluate(of.cursor);
    int kind = result ? clang.EvalResult_getKind(result) : 0;
    put_int(kind);
    if (kind == CXEval_Int) {
        put_int(clang.EvalResult_isUnsignedInt(result));
        put_long(clang.EvalResult_getAsLongLong(result));
    } else if (kind == CXEval_Float) {
        put(&(double){clang.EvalResult_getAsDouble(result)}, sizeof(double));
    } else if (kind == CXEval_StrLiteral) {
        put_text(clang.EvalResult_getAsStr(result));
    }
}

/* The value of the last variable in the argument, which is parsed apart from the file but with its flags. */
static void value_apart(struct node last) {
    struct CXUnsavedFile text = {"truesize-apart", argument, strlen(argument)};
    CXTranslationUnit apart;
    if (!clang.parseTranslationUnit2(clang.createIndex(1, 0), text.Filename, flags, flag_count, &text, 1, 0,
                                     &apart)) {
        clang.visitChildren(clang.getTranslationUnitCursor(apart), keep_last, &last.cursor);
    }
    value(last);
}

static void errors(struct node root) {
    for (unsigned i = 0, count = clang.getNumDiagnostics(unit); i < count; i++) {
        void *diagnostic = clang.getDiagnostic(unit, i);
        if (clang.getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
            put_place(clang.getDiagnosticLocation(diagnostic));
            put_string(clang.getDiagnosticSpelling(diagnostic));
            put_int(clang.getDiagnosticSeverity(diagnostic) == CXDiagnostic_Fatal);
        }
    }
    put_int(END_OF_LIST);
}

/* Those under the -W options that the argument lists, and any that have become errors. */
static void warnings(struct node root) {
    for (unsigned i = 0, count = clang.getNumDiagnostics(unit); i < count; i++) {
        void *diagnostic = clang.getDiagnostic(unit, i);
        CXString option = clang.getDiagnosticOption(diagnostic, NULL);
        const char *name = clang.getCString(option);
        int is_error = clang.getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error;
        if (name && strncmp(name, "-W", 2) == 0 && (is_error || strstr(argument, name))) {
            put_place(clang.getDiagnosticLocation(diagnostic));
            put_string(clang.getDiagnosticSpelling(diagnostic));
            put_int(is_error);
        }
        clang.disposeString(option);
    }
    put_int(END_OF_LIST);
}

static void files(struct node root) {
    clang.getInclusions(unit, on_file, NULL);
    put_int(END_OF_LIST);
}

/* The start and the end of each stretch that a conditional left out. */
static void skipped_ranges(struct node root) {
    CXSourceRangeList *skipped = clang.getAllSkippedRanges(unit);
    for (unsigned i = 0; i < skipped->count; i++) {
        put_place(clang.getRangeStart(skipped->ranges[i]));
        put_place(clang.getRangeEnd(skipped->ranges[i]));
    }
    put_int(END_OF_LIST);
}

static void contents(struct node root) {
    size_t size = 0;
    void *file = clang.getFile(unit, argument);
    const char *text = file ? clang.getFileContents(unit, file, &size) : NULL;
    put_bytes(text ? text : "", text ? size : 0);
}

/* Any other question is a function of libclang that takes one node. Its name follows a word for
 * what it returns. */
static void *function;
#define CALL(result, of) \
    (of.is_type ? ((result(*)(CXType))function)(of.type) : ((result(*)(CXCursor))function)(of.cursor))

static void call_for_int(struct node of) { put_int(CALL(int, of)); }
static void call_for_long(struct node of) { put_long(CALL(long long, of)); }
static void call_for_string(struct node of) { put_string(CALL(CXString, of)); }
static void call_for_cursor(struct node of) { put_cursor(CALL(CXCursor, of)); }
static void call_for_type(struct node of) { put_type(CALL(CXType, of)); }

typedef void (*Question)(struct node);

static Question question_named(const char *name) {
#define NAMED(question) {#question, question}
    static const struct { const char *name; Question ask; } questions[] = {
        NAMED(children), NAMED(outer_descendants), NAMED(all_descendants), NAMED(fields),
        NAMED(parameters), NAMED(template_arguments), NAMED(arguments), NAMED(unary_operator),
        NAMED(binary_operator), NAMED(place), NAMED(start), NAMED(end), NAMED(presumed_start),
        NAMED(raw_place), NAMED(in_system_header), NAMED(property_attributes), NAMED(printed),
        NAMED(printed_if_attributed), NAMED(value), NAMED(value_apart), NAMED(errors),
        NAMED(warnings), NAMED(files), NAMED(skipped_ranges), NAMED(contents),
        {"int", call_for_int}, {"long", call_for_long}, {"string", call_for_string},
        {"cursor", call_for_cursor}, {"type", call_for_type}};
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++) {
        if (strcmp(name, questions[i].name) == 0) {
            return questions[i].ask;
        }
    }
    abort();
}

static void answer_one_request(void) {
    uint32_t size;
    char *name = receive(&size);
    argument = receive(&size);
    uint32_t *numbers = receive(&size);
    char *space = strchr(name, ' ');
    if (space) {
        *space = 0;
        if (!(function = dlsym(library, space + 1))) {
            give_up();
        }
    }
    Question ask = question_named(name);
    for (uint32_t i = 0; i < size / sizeof *numbers; i++) {
        ask(nodes[numbers[i]]);
    }
    send_reply();
    free(name);
    free(argument);
    free(numbers);
}

static void *parse_and_answer(void *command_line) {
    const char *const *words = command_line;
    uint32_t size;
    unsigned options = (unsigned)atoi(receive(&size));
    flags = words + 3;
    while (flags[flag_count]) {
        flag_count++;
    }
    /* The 1 leaves what a precompiled header declares out of the top level, so that it is loaded
     * only where it is used. */
    int failure = clang.parseTranslationUnit2(clang.createIndex(1, 0), words[2], flags, flag_count,
                                              NULL, 0, options, &unit);
    if (!failure) {
        put_cursor(clang.getTranslationUnitCursor(unit));
    }
    send_reply();
    for (;;) {
        answer_one_request();
    }
}

static void *lex_each_text(void *unused) {
    for (uint32_t size;;) {
        char *text = receive(&size);
        put_tokens(text, size);
        send_reply();
        free(text);
    }
}

int main(int count, char **words) {
    /* Some flags make clang print, and a file can include /dev/stdin. */
    requests = fdopen(dup(STDIN_FILENO), "rb");
    replies = fdopen(dup(STDOUT_FILENO), "wb");
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);

    if (strcmp(words[1], "--blocks") == 0) {
        put_blocks(words + 2);
        send_reply();
        return 0;
    }
    if (!(library = dlopen(words[1], RTLD_LAZY))) {
        give_up();
    }
#define LOOK_UP(result, name, parameters) *(void **)&clang.name = dlsym(library, "clang_" #name);
    LIBCLANG_FUNCTIONS(LOOK_UP)
    if (!clang.getClangVersion) {
        fputs("it has no clang_getClangVersion\n", stderr);
        return CANNOT_LOAD;
    }
    put_string(clang.getClangVersion());
    send_reply();
    if (count < 3 || !clang.createIndex) {
        return 0;
    }

    /* libclang's own threads have small stacks. */
    setenv("LIBCLANG_NOTHREADS", "1", 1);
    setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", 1);
    pthread_t worker;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    void *(*work)(void *) = strcmp(words[2], "--tokens") == 0 ? lex_each_text : parse_and_answer;
    return pthread_create(&worker, &attributes, work, words) || pthread_join(worker, NULL);
}

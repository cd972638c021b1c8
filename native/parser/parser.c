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

#include "questions.h"

enum { CANNOT_LOAD = 3, STACK_SIZE = 256 << 20 };

static FILE *requests, *replies;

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

static void answer_one_request(void) {
    uint32_t size;
    char *name = receive(&size);
    argument = receive(&argument_size);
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

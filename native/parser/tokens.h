/* Cuts a text into clang's tokens. Lexer.java reads them. */

/* libclang lexes only what it has parsed, so the text stands in a branch that is not taken. */
#define NOT_TAKEN "#if 0\n"
enum { PREFIX_SIZE = sizeof NOT_TAKEN - 1 };

/* Each token's kind, line, start and end. Objective-C++ has the tokens of all four languages. */
static void put_tokens(const char *text, size_t size) {
    static const char *const dialect[] = {"-xobjective-c++", "-std=gnu++2b", "--target=x86_64-elf",
                                          "-w", "-undef", "-nostdinc", "-fno-builtin"};
    char *source = resized(NULL, PREFIX_SIZE + size);
    memcpy(source, NOT_TAKEN, PREFIX_SIZE);
    memcpy(source + PREFIX_SIZE, text, size);
    struct CXUnsavedFile unsaved = {"truesize-tokens", source, PREFIX_SIZE + size};
    void *index = clang.createIndex(1, 0);
    CXTranslationUnit lexed;
    if (clang.parseTranslationUnit2(index, unsaved.Filename, dialect, sizeof dialect / sizeof *dialect,
                                    &unsaved, 1, CXTranslationUnit_SingleFileParse, &lexed)) {
        abort();
    }
    void *file = clang.getFile(lexed, unsaved.Filename);
    CXToken *tokens;
    unsigned count;
    clang.tokenize(lexed,
                   clang.getRange(clang.getLocationForOffset(lexed, file, PREFIX_SIZE),
                                  clang.getLocationForOffset(lexed, file, (unsigned)unsaved.Length)),
                   &tokens, &count);
    for (unsigned i = 0; i < count; i++) {
        CXSourceRange extent = clang.getTokenExtent(lexed, tokens[i]);
        unsigned line, start, end;
        clang.getExpansionLocation(clang.getRangeStart(extent), NULL, &line, NULL, &start);
        clang.getExpansionLocation(clang.getRangeEnd(extent), NULL, NULL, NULL, &end);
        put_int((int32_t)clang.getTokenKind(tokens[i]));
        put_int((int32_t)line - 1);
        put_int((int32_t)start - PREFIX_SIZE);
        put_int((int32_t)end - PREFIX_SIZE);
    }
    clang.disposeTokens(lexed, tokens, count);
    clang.disposeTranslationUnit(lexed);
    clang.disposeIndex(index);
    free(source);
}

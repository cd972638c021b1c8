/* What the JVM can ask about a node. Each function writes its answer to the reply. */

static void *library;
static CXTranslationUnit unit;
static char *argument;
static uint32_t argument_size;
static const char *const *flags;
static int flag_count;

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

static void children_if_attributed(struct node of) {
    if (clang.Cursor_hasAttrs(of.cursor)) {
        clang.visitChildren(of.cursor, on_child, NULL);
    }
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

/* Empty before LLVM 17, which added these functions. Kind 0 is no operator, and LLVM 22 crashes when asked to spell it. */
static void put_operator(CXCursor of, const char *kind_name, const char *spelling_name) {
    int (*kind)(CXCursor) = dlsym(library, kind_name);
    CXString (*spelling)(int) = dlsym(library, spelling_name);
    if (kind && spelling && kind(of) != 0) {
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

static void tokens(struct node root) { put_tokens(argument, argument_size); }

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
        NAMED(warnings), NAMED(files), NAMED(skipped_ranges), NAMED(contents), NAMED(tokens),
        NAMED(children_if_attributed),
        {"int", call_for_int}, {"long", call_for_long}, {"string", call_for_string},
        {"cursor", call_for_cursor}, {"type", call_for_type}};
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++) {
        if (strcmp(name, questions[i].name) == 0) {
            return questions[i].ask;
        }
    }
    abort();
}

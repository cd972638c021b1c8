/* The part of libclang's interface that the parser calls by itself. Xcode ships the library without
 * its headers, so it is declared here, and a test holds the declarations against <clang-c/Index.h>. */
#include <stddef.h>

#ifdef TRUESIZE_CHECK_SIGNATURES
#include <clang-c/Index.h>
typedef enum CXChildVisitResult ChildVerdict;
typedef enum CXVisitorResult FieldVerdict;
typedef enum CXErrorCode ErrorCode;
typedef enum CXDiagnosticSeverity Severity;
typedef enum CXPrintingPolicyProperty Property;
#else
typedef struct { int kind, xdata; const void *data[3]; } CXCursor;
typedef struct { int kind; void *data[2]; } CXType;
typedef struct { const void *data; unsigned private_flags; } CXString;
typedef struct { const void *ptr_data[2]; unsigned int_data; } CXSourceLocation;
typedef struct { const void *ptr_data[2]; unsigned begin_int_data, end_int_data; } CXSourceRange;
typedef struct { unsigned count; CXSourceRange *ranges; } CXSourceRangeList;
typedef struct { unsigned int_data[4]; void *ptr_data; } CXToken;
typedef void *CXTranslationUnit;
typedef unsigned ChildVerdict, FieldVerdict, ErrorCode, Severity, Property, CXEvalResultKind, CXTokenKind;
enum { CXChildVisit_Continue = 1, CXChildVisit_Recurse = 2, CXVisit_Continue = 1 };
enum { CXDiagnostic_Error = 3, CXDiagnostic_Fatal = 4 };
enum { CXPrintingPolicy_AnonymousTagLocations = 8, CXPrintingPolicy_TerseOutput = 17 };
enum { CXEval_Int = 1, CXEval_Float = 2, CXEval_StrLiteral = 4 };
enum { CXTranslationUnit_SingleFileParse = 0x400 };
struct CXUnsavedFile { const char *Filename, *Contents; unsigned long Length; };
#endif

/* Each is a result, a name without its clang_, and the parameters. */
#define LIBCLANG_FUNCTIONS(F)                                                                      \
    F(CXString, getClangVersion, (void))                                                           \
    F(const char *, getCString, (CXString))                                                        \
    F(void, disposeString, (CXString))                                                             \
    F(void *, createIndex, (int, int))                                                             \
    F(void, disposeIndex, (void *))                                                                \
    F(void, disposeTranslationUnit, (CXTranslationUnit))                                           \
    F(ErrorCode, parseTranslationUnit2, (void *, const char *, const char *const *, int,           \
                                         struct CXUnsavedFile *, unsigned, unsigned,               \
                                         CXTranslationUnit *))                                     \
    F(CXCursor, getTranslationUnitCursor, (CXTranslationUnit))                                     \
    F(unsigned, visitChildren, (CXCursor, ChildVerdict (*)(CXCursor, CXCursor, void *), void *))   \
    F(unsigned, Type_visitFields, (CXType, FieldVerdict (*)(CXCursor, void *), void *))            \
    F(int, getNumArgTypes, (CXType))                                                               \
    F(CXType, getArgType, (CXType, unsigned))                                                      \
    F(int, Type_getNumTemplateArguments, (CXType))                                                 \
    F(CXType, Type_getTemplateArgumentAsType, (CXType, unsigned))                                  \
    F(int, Cursor_getNumArguments, (CXCursor))                                                     \
    F(CXCursor, Cursor_getArgument, (CXCursor, unsigned))                                          \
    F(unsigned, Cursor_hasAttrs, (CXCursor))                                                       \
    F(unsigned, Cursor_getObjCPropertyAttributes, (CXCursor, unsigned))                            \
    F(CXSourceLocation, getCursorLocation, (CXCursor))                                             \
    F(CXSourceRange, getCursorExtent, (CXCursor))                                                  \
    F(CXSourceLocation, getRangeStart, (CXSourceRange))                                            \
    F(CXSourceLocation, getRangeEnd, (CXSourceRange))                                              \
    F(int, Location_isInSystemHeader, (CXSourceLocation))                                          \
    F(void, getExpansionLocation, (CXSourceLocation, void **, unsigned *, unsigned *, unsigned *)) \
    F(void, getPresumedLocation, (CXSourceLocation, CXString *, unsigned *, unsigned *))           \
    F(CXSourceLocation, getLocationForOffset, (CXTranslationUnit, void *, unsigned))               \
    F(CXSourceRange, getRange, (CXSourceLocation, CXSourceLocation))                               \
    F(CXSourceRangeList *, getAllSkippedRanges, (CXTranslationUnit))                               \
    F(void, tokenize, (CXTranslationUnit, CXSourceRange, CXToken **, unsigned *))                  \
    F(CXTokenKind, getTokenKind, (CXToken))                                                        \
    F(CXSourceRange, getTokenExtent, (CXTranslationUnit, CXToken))                                 \
    F(void, disposeTokens, (CXTranslationUnit, CXToken *, unsigned))                               \
    F(CXString, getFileName, (void *))                                                             \
    F(void *, getFile, (CXTranslationUnit, const char *))                                          \
    F(const char *, getFileContents, (CXTranslationUnit, void *, size_t *))                        \
    F(void, getInclusions,                                                                         \
      (CXTranslationUnit, void (*)(void *, CXSourceLocation *, unsigned, void *), void *))         \
    F(unsigned, getNumDiagnostics, (CXTranslationUnit))                                            \
    F(void *, getDiagnostic, (CXTranslationUnit, unsigned))                                        \
    F(Severity, getDiagnosticSeverity, (void *))                                                   \
    F(CXSourceLocation, getDiagnosticLocation, (void *))                                           \
    F(CXString, getDiagnosticSpelling, (void *))                                                   \
    F(CXString, getDiagnosticOption, (void *, CXString *))                                         \
    F(void *, getCursorPrintingPolicy, (CXCursor))                                                 \
    F(void, PrintingPolicy_setProperty, (void *, Property, unsigned))                              \
    F(CXString, getCursorPrettyPrinted, (CXCursor, void *))                                        \
    F(void *, Cursor_Evaluate, (CXCursor))                                                         \
    F(CXEvalResultKind, EvalResult_getKind, (void *))                                              \
    F(unsigned, EvalResult_isUnsignedInt, (void *))                                                \
    F(long long, EvalResult_getAsLongLong, (void *))                                               \
    F(double, EvalResult_getAsDouble, (void *))                                                    \
    F(const char *, EvalResult_getAsStr, (void *))

#define AS_MEMBER(result, name, parameters) result(*name) parameters;
struct libclang {
    LIBCLANG_FUNCTIONS(AS_MEMBER)
};

#ifdef TRUESIZE_CHECK_SIGNATURES
#define AS_INITIALISER(result, name, parameters) clang_##name,
const struct libclang checked = {LIBCLANG_FUNCTIONS(AS_INITIALISER)};
#endif

/* Searches source files as text. Sending them all to the JVM would take a hundred times as long. */
#include <ctype.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static int text_calls(const char *text, const char *word) {
    for (const char *at = text; (at = strstr(at, word)); at++) {
        const char *after = at + strlen(word);
        int starts_word = at == text || !(isalnum((unsigned char)at[-1]) || at[-1] == '_');
        if (starts_word && after[strspn(after, " \t\r\n\\")] == '(') {
            return 1;
        }
    }
    return 0;
}

/* Whether a bracket follows the word anywhere in a file. In one that cannot be searched, it may. */
static int may_call(const char *path, const char *word) {
    int file = open(path, O_RDONLY | O_NONBLOCK), found = 1;
    struct stat status;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode)) {
        char *text = resized(NULL, (size_t)status.st_size + 1);
        text[status.st_size] = 0;
        found = read(file, text, (size_t)status.st_size) != status.st_size ||
                strlen(text) != (size_t)status.st_size || text_calls(text, word);
        free(text);
    }
    close(file);
    return found;
}

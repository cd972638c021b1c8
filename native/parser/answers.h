/* Writes one reply in the host's byte order. Reply.java reads it. */

enum { END_OF_LIST = -1, SAME_FILE = -1 };

static struct libclang clang;
static char *reply;
static size_t reply_size, reply_room;
static void *last_file = &last_file; /* which no file is */

static void put(const void *bytes, size_t size) {
    if (reply_size + size > reply_room) {
        reply = resized(reply, reply_room = 2 * (reply_size + size));
    }
    memcpy(reply + reply_size, bytes, size);
    reply_size += size;
}

static void put_int(int32_t value) { put(&value, sizeof value); }

static void put_long(int64_t value) { put(&value, sizeof value); }

static void put_bytes(const char *bytes, size_t size) {
    put_int((int32_t)size);
    put(bytes, size);
}

static void put_text(const char *text) { put_bytes(text ? text : "", text ? strlen(text) : 0); }

static void put_string(CXString string) {
    put_text(clang.getCString(string));
    clang.disposeString(string);
}

static void put_cursor(CXCursor cursor) {
    struct node node = {0, .cursor = cursor};
    put_int((int32_t)number_of(&node));
    put_int(cursor.kind);
    put_long((intptr_t)cursor.data[0]);
}

static void put_type(CXType type) {
    struct node node;
    memset(&node, 0, sizeof node);
    node.is_type = 1;
    node.type.kind = type.kind;
    memcpy(node.type.data, type.data, sizeof type.data);
    put_int((int32_t)number_of(&node));
    put_int(type.kind);
    put_long((intptr_t)type.data[0]);
}

/* The file is named only where it is not that of the place before. */
static void put_place(CXSourceLocation location) {
    void *file;
    unsigned line, offset;
    clang.getExpansionLocation(location, &file, &line, NULL, &offset);
    put_int((int32_t)line);
    put_int((int32_t)offset);
    if (file == last_file) {
        put_int(SAME_FILE);
    } else {
        put_string(clang.getFileName(last_file = file));
    }
}

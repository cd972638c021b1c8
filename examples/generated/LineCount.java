import com.example.curl.Curl;
import com.example.curl.CurlVersionInfoData;
import com.example.curl.CurlWriteCallback;
import com.example.sqlite.Sqlite3;
import com.example.sqlite.Sqlite3ExecCallback;
import com.example.sqlite.Sqlite3Vfs;
import com.example.sqlite.Sqlite3VfsXFullPathname;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;

/**
 * Reads a {@code file:} URL with libcurl, and has SQLite count how often each line occurs. On Debian, with
 * libsqlite3-dev and libcurl4-openssl-dev installed, run this in a copy of its folder:
 *
 * <pre>
 * curl=/usr/include/$(gcc -print-multiarch)/curl
 * truesize generate $curl/curl.h --also $curl -l curl --package com.example.curl --output .
 * truesize generate /usr/include/sqlite3.h -l sqlite3 --package com.example.sqlite --output .
 * java --enable-native-access=ALL-UNNAMED LineCount.java file:///etc/shells
 * </pre>
 */
final class LineCount {
    private static final String COUNT = "select count(*), text from line group by text order by 1 desc, 2";

    private LineCount() {}

    public static void main(String[] arguments) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment curl = Curl.curl_version_info(Curl.CURLVERSION_NOW);
            System.out.println("libcurl " + CurlVersionInfoData.version(curl).getString(0));
            System.out.println("SQLite " + Sqlite3.sqlite3_libversion().getString(0) + ", with "
                    + Sqlite3.sqlite3_version().getString(0) + " in its global variable");
            System.out.println("in " + currentFolder(arena));
            count(read(arguments[0], arena), arena);
        }
    }

    /** Asks SQLite's file system, through one of the function pointers in its struct. */
    private static String currentFolder(Arena arena) {
        MemorySegment vfs = Sqlite3.sqlite3_vfs_find(MemorySegment.NULL);
        int size = Sqlite3Vfs.mxPathname(vfs) + 1;
        MemorySegment path = arena.allocate(size);
        Sqlite3VfsXFullPathname.invoke(Sqlite3Vfs.xFullPathname(vfs), vfs, arena.allocateFrom("."), size, path);
        return path.getString(0);
    }

    private static String read(String url, Arena arena) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        MemorySegment append = CurlWriteCallback.allocate(
                (bytes, size, count, _) -> {
                    body.writeBytes(bytes.asSlice(0, size * count).toArray(ValueLayout.JAVA_BYTE));
                    return size * count;
                },
                arena);
        MemorySegment transfer = Curl.curl_easy_init();
        try {
            requireCurl(Curl.curl_easy_setopt(transfer, Curl.CURLOPT_PROTOCOLS, (long) Curl.CURLPROTO_FILE));
            requireCurl(Curl.curl_easy_setopt(transfer, Curl.CURLOPT_URL, arena.allocateFrom(url)));
            requireCurl(Curl.curl_easy_setopt(transfer, Curl.CURLOPT_WRITEFUNCTION, append));
            requireCurl(Curl.curl_easy_perform(transfer));
            return body.toString(StandardCharsets.UTF_8);
        } finally {
            Curl.curl_easy_cleanup(transfer);
        }
    }

    private static void requireCurl(int code) {
        if (code != Curl.CURLE_OK) {
            throw new IllegalStateException(Curl.curl_easy_strerror(code).getString(0));
        }
    }

    private static void count(String text, Arena arena) {
        MemorySegment opened = arena.allocate(ValueLayout.ADDRESS);
        Sqlite3.sqlite3_open(arena.allocateFrom(":memory:"), opened);
        MemorySegment database = opened.get(ValueLayout.ADDRESS, 0);
        try {
            execute(database, arena.allocateFrom("create table line(text)"), MemorySegment.NULL);
            text.lines().forEach(line -> {
                MemorySegment insert = Sqlite3.sqlite3_mprintf(
                        arena.allocateFrom("insert into line values (%Q)"), arena.allocateFrom(line));
                execute(database, insert, MemorySegment.NULL);
                Sqlite3.sqlite3_free(insert);
            });
            execute(database, arena.allocateFrom(COUNT), Sqlite3ExecCallback.allocate(LineCount::printRow, arena));
        } finally {
            Sqlite3.sqlite3_close(database);
        }
    }

    private static void execute(MemorySegment database, MemorySegment sql, MemorySegment onRow) {
        if (Sqlite3.sqlite3_exec(database, sql, onRow, MemorySegment.NULL, MemorySegment.NULL) != Sqlite3.SQLITE_OK) {
            throw new IllegalStateException(Sqlite3.sqlite3_errmsg(database).getString(0));
        }
    }

    private static int printRow(MemorySegment context, int columns, MemorySegment values, MemorySegment names) {
        System.out.println(column(values, 0) + " " + column(values, 1));
        return Sqlite3.SQLITE_OK;
    }

    /** The JDK gives no size to a pointer that is read from memory. */
    @SuppressWarnings("restricted")
    private static String column(MemorySegment values, int index) {
        return values.getAtIndex(ValueLayout.ADDRESS, index)
                .reinterpret(Long.MAX_VALUE)
                .getString(0);
    }
}

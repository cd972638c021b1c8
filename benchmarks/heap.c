/* What the heap profilers are timed on: heap sqlite|churn THREADS ROUNDS. A round is about 1,000 allocations. */
#include <pthread.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_THREADS = 8, LIVE = 100000 };

struct node { struct node *next; long key; char *text; };

static long rounds;

/* A real parser: compiles and runs queries against a table that has a fixed size. */
static void *query(void *unused) {
    sqlite3 *database;
    sqlite3_open(":memory:", &database);
    sqlite3_exec(database,
                 "create table t(id integer primary key, name, score);"
                 "with recursive n(i) as (select 1 union all select i + 1 from n where i < 200000)"
                 "insert into t select i, 'name' || i, i % 97 from n", NULL, NULL, NULL);
    for (long i = 0; i < 8 * rounds; i++) {
        char text[200];
        snprintf(text, sizeof text,
                 "select a.name, sum(b.score) from t a join t b on b.id = a.id + 1 where a.id between %ld and %ld "
                 "group by 1 order by 2", i % 1000, i % 1000 + 5);
        sqlite3_exec(database, text, NULL, NULL, NULL);
    }
    sqlite3_close(database);
    return unused;
}

/* The worst case: does nothing but replace small blocks. */
static void *churn(void *unused) {
    struct node **nodes = calloc(LIVE, sizeof *nodes);
    for (long i = 0; i < 500 * rounds; i++) {
        struct node **slot = &nodes[i % LIVE];
        if (*slot) free((*slot)->text);
        free(*slot);
        *slot = malloc(sizeof **slot);
        **slot = (struct node){NULL, i, malloc(1 + i % 61)};
    }
    return unused;
}

int main(int count, char **arguments) {
    int threads = count == 4 ? atoi(arguments[2]) : 0;
    if (threads < 1 || threads > MAX_THREADS) return 2;
    rounds = atol(arguments[3]) / threads;
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    pthread_t started[MAX_THREADS];
    for (int i = 0; i < threads; i++) pthread_create(&started[i], NULL, strcmp(arguments[1], "sqlite") ? churn : query, NULL);
    for (int i = 0; i < threads; i++) pthread_join(started[i], NULL);

    /* The peak resident size in KiB, the recorder's pages included. */
    FILE *status = fopen("/proc/self/status", "r");
    for (char line[200]; fgets(line, sizeof line, status);) {
        if (!strncmp(line, "VmHWM:", 6)) printf("%ld\n", atol(line + 6));
    }
}

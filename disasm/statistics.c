/* --stats: how often each opcode occurs in the code, over all the input. */
#include "common/memory.h"
#include "disasm/listing.h"

#include <pthread.h>
#include <stdlib.h>

enum { DIALECT_COUNT = NEWEST_DIALECT - OLDEST_DIALECT + 1 };

struct Statistics {
    pthread_mutex_t lock;
    size_t files, code_objects, bytes;
    size_t counts[DIALECT_COUNT][DIALECT_SIZE];
};

typedef struct {
    const char *name;
    size_t count;
} Tally;

Statistics *statistics_new(void) {
    Statistics *statistics = memory_allocate_zeroed(1, sizeof *statistics);
    pthread_mutex_init(&statistics->lock, NULL);
    return statistics;
}

void statistics_add(Statistics *statistics, Unit *unit, const ViewOptions *options) {
    CodeList selected = listing_select(unit, options);
    int minor = listing_version(unit);
    size_t counts[DIALECT_SIZE] = {0}, bytes = 0;
    Arena arena = {0};
    FOR_EACH (code, selected) {
        Listing listing = listing_decode(&arena, unit, *code);
        FOR_EACH (step, listing.steps)
            counts[step->op - dialect_ops(minor)]++;
        bytes += listing.size;
        arena_reset(&arena);
    }
    arena_free(&arena);

    pthread_mutex_lock(&statistics->lock);
    statistics->files += selected.count > 0;
    statistics->code_objects += selected.count;
    statistics->bytes += bytes;
    for (size_t op = 0; op < DIALECT_SIZE; op++)
        statistics->counts[minor - OLDEST_DIALECT][op] += counts[op];
    pthread_mutex_unlock(&statistics->lock);
}

static int commonest_first(const void *left_pointer, const void *right_pointer) {
    const Tally *left = left_pointer, *right = right_pointer;
    return left->count != right->count ? (left->count > right->count ? -1 : 1)
                                       : strcmp(left->name, right->name);
}

/* Versions number an opcode differently, so their counts are joined by name. Returns how many there are. */
static size_t tally_by_name(const Statistics *statistics, Tally *tallies) {
    size_t used = 0;
    for (int dialect = 0; dialect < DIALECT_COUNT; dialect++) {
        for (size_t op = 0; op < DIALECT_SIZE; op++) {
            if (!statistics->counts[dialect][op])
                continue;
            const char *name = dialect_ops(OLDEST_DIALECT + dialect)[op].name;
            size_t at = 0;
            while (at < used && strcmp(tallies[at].name, name) != 0)
                at++;
            if (at == used)
                tallies[used++] = (Tally){name, 0};
            tallies[at].count += statistics->counts[dialect][op];
        }
    }
    return used;
}

void statistics_finish(Statistics *statistics, Buffer *out) {
    Tally tallies[DIALECT_COUNT * DIALECT_SIZE];
    size_t used = tally_by_name(statistics, tallies), total = 0;
    qsort(tallies, used, sizeof *tallies, commonest_first);
    for (size_t i = 0; i < used; i++)
        total += tallies[i].count;
    buffer_printf(out, "%10zu  files\n%10zu  code objects\n%10zu  instructions\n%10zu  bytes\n\n",
                  statistics->files, statistics->code_objects, total, statistics->bytes);
    for (size_t i = 0; i < used; i++)
        buffer_printf(out, "%10zu  %5.1f%%  %s\n", tallies[i].count, 100.0 * tallies[i].count / total,
                      tallies[i].name[0] ? tallies[i].name : "(unknown)");
    pthread_mutex_destroy(&statistics->lock);
    free(statistics);
}

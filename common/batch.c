/* Each worker takes the next piece under one lock, works alone, and delivers under another. A result that is
 * early waits in a small ring, and whoever delivers the one before it passes it on. Workers start only as
 * pieces turn up, so one file costs one thread. */
#include "common/batch.h"

#include "common/envelope.h"
#include "common/memory.h"
#include "common/piece.h"
#include "common/report.h"

#include <sched.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_WORKERS = 64,
    WAITING_RESULTS_PER_WORKER = 4,
    PROGRESS_DELAY_MS = 500,
    PROGRESS_INTERVAL_MS = 100,
};

typedef struct {
    Writer writer;
    Buffer diagnostics;
    bool ready, from_file, failed, failed_here;
} Result;

typedef struct {
    const Command *command;
    size_t worker_limit;

    pthread_mutex_t intake;
    Walk *walk;
    Input *input;
    size_t taken;
    pthread_t helpers[MOST_WORKERS];
    size_t helper_count;

    pthread_mutex_t delivery;
    pthread_cond_t advanced;
    Result *waiting;
    size_t waiting_size;
    size_t delivered, failures;
    bool failed_here;
    BatchSink *sink;
    void *context;

    bool wants_progress, shows_progress;
    int64_t next_progress_ms;
} Batch;

static int64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void clear_progress(Batch *batch) {
    if (batch->shows_progress)
        fputs("\r\033[K", stderr);
    batch->shows_progress = false;
}

static void show_progress(Batch *batch) {
    if (!batch->wants_progress || now_ms() < batch->next_progress_ms)
        return;
    fprintf(stderr, "\r%s: %zu files, %zu failed\033[K", batch->command->tool->name, batch->delivered,
            batch->failures);
    batch->shows_progress = true;
    batch->next_progress_ms = now_ms() + PROGRESS_INTERVAL_MS;
}

static void pass_on(Batch *batch, Result *result) {
    if (result->diagnostics.length) {
        clear_progress(batch);
        fwrite(result->diagnostics.bytes, 1, result->diagnostics.length, stderr);
    }
    batch->sink(batch->context, buffer_text(&result->writer.out));
    batch->delivered++;
    batch->failures += result->failed;
    batch->failed_here |= result->failed_here;
    result->ready = false;
    if (result->from_file) /* In a pipeline, only the first tool counts aloud. */
        show_progress(batch);
}

/* Leaves `result` with buffers that are free to be filled again. */
static void deliver(Batch *batch, size_t number, Result *result) {
    pthread_mutex_lock(&batch->delivery);
    while (number >= batch->delivered + batch->waiting_size)
        pthread_cond_wait(&batch->advanced, &batch->delivery);
    if (number == batch->delivered) {
        for (Result *next = result; next->ready;
             next = &batch->waiting[batch->delivered % batch->waiting_size])
            pass_on(batch, next);
        pthread_cond_broadcast(&batch->advanced);
    } else {
        Result *slot = &batch->waiting[number % batch->waiting_size], spare = *slot;
        *slot = *result;
        *result = spare;
    }
    pthread_mutex_unlock(&batch->delivery);
}

static void produce(const Command *command, const Piece *piece, Unit *unit, Result *result) {
    Writer *writer = &result->writer;
    writer->json = command->json;
    writer->out.length = result->diagnostics.length = 0;
    piece_make_unit(piece, command->tool->stage, unit);
    if (!command->quiet) {
        if (!command->view)
            envelope_write(writer, command->tool->stage, unit);
        else if (!unit->error && !command->view(unit, writer))
            writer->out.length = 0;
    }
    report_unit(&result->diagnostics, unit, command->color_errors);
    result->from_file = piece->format != FORMAT_STREAM;
    result->failed = unit->error;
    result->failed_here = unit->error && !unit->error_is_reported;
    result->ready = true;
}

static bool next_piece(Batch *batch, Unit *unit, Piece *piece) {
    while (!batch->input || !piece_take(batch->input, unit, batch->worker_limit == 1, piece)) {
        if (batch->input)
            input_close(batch->input);
        InputOrigin origin;
        batch->input = walk_next(batch->walk, &origin) ? input_open(origin) : NULL;
        if (!batch->input)
            return false;
    }
    return true;
}

static void *work(void *argument);

static bool take(Batch *batch, Unit *unit, Piece *piece, size_t *number) {
    pthread_mutex_lock(&batch->intake);
    bool found = next_piece(batch, unit, piece);
    *number = batch->taken++;
    if (found && *number > 0 && batch->helper_count + 1 < batch->worker_limit)
        batch->helper_count += stage_start_thread(&batch->helpers[batch->helper_count], work, batch);
    pthread_mutex_unlock(&batch->intake);
    return found;
}

static void free_result(Result *result) {
    buffer_free(&result->writer.out);
    buffer_free(&result->diagnostics);
}

static void *work(void *argument) {
    Batch *batch = argument;
    Unit unit = {.options = batch->command->unit_options};
    Result result = {0};
    Piece piece;
    for (size_t number; take(batch, &unit, &piece, &number);) {
        produce(batch->command, &piece, &unit, &result);
        deliver(batch, number, &result);
        unit.options = batch->command->unit_options;
    }
    free_result(&result);
    unit_free(&unit);
    return NULL;
}

static size_t count_workers(int jobs) {
    cpu_set_t cores;
    if (!jobs)
        jobs = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return MIN(jobs, MOST_WORKERS);
}

size_t batch_run(Walk *walk, BatchSink *sink, void *context) {
    const Command *command = walk->command;
    bool prints_to_terminal = !command->quiet && !command->output && isatty(STDOUT_FILENO);
    Batch batch = {
        .command = command,
        .worker_limit = count_workers(command->jobs),
        .intake = PTHREAD_MUTEX_INITIALIZER,
        .walk = walk,
        .delivery = PTHREAD_MUTEX_INITIALIZER,
        .advanced = PTHREAD_COND_INITIALIZER,
        .sink = sink,
        .context = context,
        .wants_progress = isatty(STDERR_FILENO) && !prints_to_terminal,
        .next_progress_ms = now_ms() + PROGRESS_DELAY_MS,
    };
    batch.waiting_size = WAITING_RESULTS_PER_WORKER * batch.worker_limit;
    batch.waiting = memory_allocate_zeroed(batch.waiting_size, sizeof *batch.waiting);

    stage_call_on_deep_stack(work, &batch);
    for (size_t i = 0; i < batch.helper_count; i++)
        pthread_join(batch.helpers[i], NULL);

    clear_progress(&batch);
    if (batch.failed_here && batch.delivered > 1)
        fprintf(stderr, "%s: %zu of %zu files failed\n", command->tool->name, batch.failures,
                batch.delivered);
    for (size_t i = 0; i < batch.waiting_size; i++)
        free_result(&batch.waiting[i]);
    free(batch.waiting);
    return batch.failures;
}

#include "common/piece.h"

#include "common/envelope.h"
#include "common/feed.h"
#include "common/memory.h"
#include "common/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct Input {
    InputOrigin origin;
    Feed feed;
    bool started, finished;
};

static bool is_standard_input(InputOrigin origin) {
    return !origin.text && (!origin.path || strcmp(origin.path, "-") == 0);
}

InputFormat input_format_of_path(const char *path) {
    static const struct {
        const char *extension;
        InputFormat format;
    } extensions[] = {
        {".py", FORMAT_SOURCE},    {".pyi", FORMAT_SOURCE}, {".pyw", FORMAT_SOURCE},
        {".yaml", FORMAT_STREAM},  {".yml", FORMAT_STREAM}, {".json", FORMAT_STREAM},
        {".jsonl", FORMAT_STREAM}, {".pyc", FORMAT_PYC},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(extensions); i++)
        if (strcmp(extension, extensions[i].extension) == 0)
            return extensions[i].format;
    return FORMAT_DETECT;
}

/* Source can open with an envelope key too, as in `end: int = 0`. */
static bool opens_as_stream(const char *opening) {
    if (feed_is_marker(opening, '-'))
        return true;
    bool flow = *opening == '{';
    const char *key = opening + strspn(opening, "{ \t\r\n");
    bool quoted = *key == '"' || *key == '\'';
    key += quoted;
    size_t length = strspn(key, "abcdefghijklmnopqrstuvwxyz");
    const char *colon = key + length + quoted;
    colon += strspn(colon, " ");
    if (!envelope_has_key((Text){key, length}) || *colon != ':')
        return false;
    return flow || quoted || colon[strcspn(colon, "=\"'#\n")] != '=';
}

static void open_file(Input *input) {
    Feed *feed = &input->feed;
    feed->file =
        is_standard_input(input->origin) ? STDIN_FILENO : open(input->origin.path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (feed->file < 0 || fstat(feed->file, &status) != 0)
        feed->error = errno;
    else if (S_ISFIFO(status.st_mode))
        output_enlarge_pipe(feed->file);
    else if (status.st_size > FEED_SIZE_LIMIT && input->origin.format == FORMAT_SOURCE)
        feed->error = EFBIG;
    feed->ended = feed->error;
}

static void open_text(Input *input) {
    Feed *feed = &input->feed;
    *feed = (Feed){.file = -1, .ended = true};
    buffer_append_string(&feed->buffer, input->origin.text);
    memset(buffer_reserve(&feed->buffer, DOCUMENT_PADDING), 0, DOCUMENT_PADDING);
}

Input *input_open(InputOrigin origin) {
    if (origin.format == FORMAT_DETECT)
        origin.format = origin.text   ? FORMAT_SOURCE
                        : origin.path ? input_format_of_path(origin.path)
                                      : FORMAT_DETECT;
    if (!origin.name)
        origin.name = origin.text ? "<string>" : is_standard_input(origin) ? "<stdin>" : origin.path;
    Input *input = memory_allocate_zeroed(1, sizeof *input);
    input->origin = origin;
    if (origin.text)
        open_text(input);
    else
        open_file(input);
    return input;
}

void input_close(Input *input) {
    if (input->feed.file >= 0 && !is_standard_input(input->origin))
        close(input->feed.file);
    buffer_free(&input->feed.buffer);
    free(input);
}

static void fail_to_read(Unit *unit, int error) {
    if (error == EFBIG) {
        unit_fail(unit, "OSError", NO_SPAN, "a file or document may hold at most %d GiB",
                  FEED_SIZE_LIMIT >> 30);
        return;
    }
    const char *type = error == ENOENT   ? "FileNotFoundError"
                       : error == EACCES ? "PermissionError"
                       : error == EISDIR ? "IsADirectoryError"
                                         : "OSError";
    unit_fail(unit, type, NO_SPAN, "%s", strerror(error));
}

static Text copy_padded(Arena *arena, Text text) {
    char *copy = arena_allocate(arena, text.length + DOCUMENT_PADDING);
    memset(mempcpy(copy, text.bytes, text.length), 0, DOCUMENT_PADDING);
    return (Text){copy, text.length};
}

/* Returns false if there is nothing more, be it for an error. */
static bool take_bytes(Input *input, Piece *piece) {
    Feed *feed = &input->feed;
    if (feed->error)
        return false;
    if (input->origin.format == FORMAT_DETECT)
        input->origin.format = opens_as_stream(feed_opening(feed)) ? FORMAT_STREAM : FORMAT_SOURCE;
    piece->format = input->origin.format;
    if (piece->format == FORMAT_STREAM)
        return feed_take_document(feed, &piece->document) && !feed->error;
    piece->document.text = feed_take_rest(feed);
    input->finished = true;
    return !feed->error;
}

bool piece_take(Input *input, Unit *unit, bool borrow, Piece *piece) {
    if (input->finished)
        return false;
    unit_reset(unit);
    unit->file = arena_copy_text(&unit->arena, text_from_string(input->origin.name)).bytes;
    *piece = (Piece){.document.input = unit->file};
    bool first = !input->started;
    input->started = true;
    if (take_bytes(input, piece)) {
        if (!borrow)
            piece->document.text = copy_padded(&unit->arena, piece->document.text);
        return true;
    }
    input->finished = true;
    if (input->feed.error)
        fail_to_read(unit, input->feed.error);
    else if (first)
        unit_fail(unit, STREAM_ERROR, NO_SPAN, "the stream holds no document");
    return unit->error;
}

void piece_make_unit(const Piece *piece, const Stage *target, Unit *unit) {
    if (unit->error)
        return;
    if (piece->format == FORMAT_SOURCE) {
        unit->raw_source = piece->document.text;
        stage_run(unit, NULL, target);
    } else if (piece->format == FORMAT_STREAM) {
        stage_run(unit, envelope_read(piece->document, target, unit), target);
    } else if (target->read_pyc) {
        target->read_pyc(unit, piece->document.text);
    } else {
        unit_fail(unit, STREAM_ERROR, NO_SPAN, "a .pyc file holds code; give it to pycomp, pydis or pyvm");
    }
}

bool input_next(Input *input, const Stage *target, Unit *unit) {
    Piece piece;
    if (!piece_take(input, unit, false, &piece))
        return false;
    piece_make_unit(&piece, target, unit);
    return true;
}

#include "common/report.h"

#include "common/input.h"
#include "common/unicode.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uniwidth.h>

enum { QUOTED_CHARACTERS = 160, CONTEXT_CHARACTERS = 60, LARGEST_REOPENED_FILE = 64 << 20 };

#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define YELLOW "\033[1;33m"
#define PLAIN "\033[0m"

typedef struct {
    Buffer *out;
    const char *file;
    bool color;
    Arena arena;
    LIST(Text) lines;
} Report;

static void paint(Report *report, const char *code) {
    if (report->color)
        buffer_append_string(report->out, code);
}

/* Streams after the tokens hold no source. As in a traceback, the line is then quoted from the file. */
static Text reopen_source(Arena *arena, const char *path) {
    struct stat status;
    if (input_format_of_path(path) > FORMAT_SOURCE || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > LARGEST_REOPENED_FILE)
        return TEXT("");
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return TEXT("");
    char *bytes = arena_allocate(arena, status.st_size);
    ssize_t length = read(file, bytes, status.st_size);
    close(file);
    return (Text){bytes, MAX(length, 0)};
}

static void split_lines(Report *report, Text source) {
    const char *at = source.bytes, *end = at + source.length;
    if (source.length >= UTF8_BOM.length && text_starts_at(at, UTF8_BOM))
        at += UTF8_BOM.length;
    while (at < end) {
        const char *start = at;
        while (at < end && *at != '\n' && *at != '\r')
            at++;
        LIST_PUSH(&report->arena, &report->lines, (Text){start, at - start});
        at += 1 + (end - at >= 2 && at[0] == '\r' && at[1] == '\n');
    }
}

/* Gives each line out once, so that many warnings on a long line cost no more than one. */
static Text take_line(Report *report, int32_t number) {
    if (number < 1 || (uint32_t)number > report->lines.count)
        return TEXT("");
    Text line = report->lines.items[number - 1];
    report->lines.items[number - 1].length = 0;
    return line;
}

/* Quotes the line, or the part of a long one around the place, and marks columns `first` up to `last`. */
static void quote_line(Report *report, Text line, int64_t first, int64_t last) {
    int64_t column = 1 + (utf8_count(line) > QUOTED_CHARACTERS ? MAX(first - CONTEXT_CHARACTERS, 0) : 0);
    const char *at = line.bytes + utf8_offset(line, column - 1), *end = line.bytes + line.length;
    for (; at < end && column < first && (*at == ' ' || *at == '\t' || *at == '\f'); at++)
        column++;

    size_t blanks = 0, carets = 0;
    buffer_append_string(report->out, "    ");
    for (int64_t stop = column + QUOTED_CHARACTERS; at < end && column < stop; column++) {
        uint32_t point = utf8_decode(&at);
        if (point < ' ' || (point >= 0x7f && point <= 0x9f))
            point = ' ';
        utf8_append(report->out, point);
        size_t width = MAX(uc_width(point, "UTF-8"), 0);
        blanks += column < first ? width : 0;
        carets += column >= first && column < last ? width : 0;
    }
    buffer_append_string(report->out, at < end ? " ...\n" : "\n");
    if (first < 1)
        return;
    buffer_append_repeated(report->out, ' ', strlen("    ") + blanks);
    paint(report, RED);
    buffer_append_repeated(report->out, '^', MAX(carets, 1));
    paint(report, PLAIN);
    buffer_append_byte(report->out, '\n');
}

static void report_diagnostic(Report *report, const Diagnostic *diagnostic, Text line, const char *color) {
    Span at = diagnostic->at;
    Buffer *out = report->out;
    paint(report, BOLD);
    buffer_printf(out, "%s:", report->file);
    if (at.line > 0)
        buffer_printf(out, "%d:", at.line);
    if (at.line > 0 && at.column > 0)
        buffer_printf(out, "%d:", at.column);
    paint(report, color);
    buffer_printf(out, " %s:", diagnostic->type);
    paint(report, PLAIN);
    buffer_append_byte(out, ' ');
    buffer_append(out, diagnostic->message);
    buffer_append_byte(out, '\n');

    if (line.length && utf8_validate(line, UTF8_STRICT, NULL))
        quote_line(report, line, at.column, at.end_line > at.line ? INT64_MAX : at.end_column);
}

void report_unit(Buffer *out, const Unit *unit, bool color) {
    bool has_error = unit->error && !unit->error_is_reported;
    if (!has_error && !unit->warnings.count)
        return;
    Report report = {.out = out, .file = unit->file, .color = color};
    bool is_in_source = has_error && strcmp(unit->error->type, STREAM_ERROR) != 0;
    Text source = unit->source.bytes ? unit->source : unit->raw_source;
    if (is_in_source || unit->warnings.count)
        split_lines(&report, source.bytes ? source : reopen_source(&report.arena, unit->file));
    Text error_line = is_in_source ? take_line(&report, unit->error->at.line) : TEXT("");
    FOR_EACH (warning, unit->warnings)
        report_diagnostic(&report, warning, take_line(&report, warning->at.line), YELLOW);
    if (has_error)
        report_diagnostic(&report, unit->error, error_line, RED);
    arena_free(&report.arena);
}

void report_print(const Unit *unit, bool color) {
    SCOPED_BUFFER(text);
    report_unit(&text, unit, color);
    if (text.length)
        fwrite(text.bytes, 1, text.length, stderr);
}

#include "common/report.h"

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
    Text source;
    /* Diagnostics mostly come in order, so the search for a line goes on from the last one. */
    int32_t line;
    size_t line_start;
} Report;

static void paint(Report *report, const char *code) {
    if (report->color)
        buffer_append_string(report->out, code);
}

/* Streams after the tokens hold no source. As in a traceback, the line is then quoted from the file. */
static void reopen_source(Buffer *source, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > LARGEST_REOPENED_FILE)
        return;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    ssize_t length = read(file, buffer_reserve(source, status.st_size), status.st_size);
    source->length = MAX(length, 0);
    close(file);
}

static size_t line_end(Text source, size_t at) {
    while (at < source.length && source.bytes[at] != '\n' && source.bytes[at] != '\r')
        at++;
    return at;
}

static size_t next_line_start(Text source, size_t at) {
    at = line_end(source, at);
    return at + 1 + (at + 1 < source.length && source.bytes[at] == '\r' && source.bytes[at + 1] == '\n');
}

/* Empty if there is no such line, or if it is not UTF-8. */
static Text find_line(Report *report, int32_t number) {
    Text source = report->source;
    if (!report->line || number < report->line) {
        report->line = 1;
        report->line_start = source.length >= 3 && memcmp(source.bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    }
    for (; report->line < number && report->line_start < source.length; report->line++)
        report->line_start = next_line_start(source, report->line_start);
    if (report->line_start >= source.length)
        return TEXT("");
    Text line = {source.bytes + report->line_start,
                 line_end(source, report->line_start) - report->line_start};
    return utf8_validate(line, UTF8_STRICT, NULL) ? line : TEXT("");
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

static void report_diagnostic(Report *report, const Diagnostic *diagnostic, const char *color) {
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

    Text line =
        at.line > 0 && strcmp(diagnostic->type, "StreamError") != 0 ? find_line(report, at.line) : TEXT("");
    if (line.length)
        quote_line(report, line, at.column, at.end_line > at.line ? INT64_MAX : at.end_column);
}

void report_unit(Buffer *out, const Unit *unit, bool color) {
    bool has_error = unit->error && !unit->error_is_reported;
    if (!has_error && !unit->warnings.count)
        return;
    Report report = {out, unit->file, color, .source = unit->source.bytes ? unit->source : unit->raw_source};
    SCOPED_BUFFER(reopened);
    if (!report.source.bytes) {
        reopen_source(&reopened, unit->file);
        report.source = buffer_text(&reopened);
    }
    FOR_EACH (warning, unit->warnings)
        report_diagnostic(&report, warning, YELLOW);
    if (has_error)
        report_diagnostic(&report, unit->error, RED);
}

void report_print(const Unit *unit, bool color) {
    SCOPED_BUFFER(text);
    report_unit(&text, unit, color);
    if (text.length)
        fwrite(text.bytes, 1, text.length, stderr);
}

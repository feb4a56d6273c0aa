/* Text in Graphviz labels, and pictures through the `dot` program. */
#include "common/dot.h"

#include "common/repr.h"
#include "common/unicode.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* Graphviz expands \N, \G and the like even in HTML-like labels, after it has decoded entities. */
static void append_point(Buffer *out, uint32_t point) {
    if (point == '\\') {
        buffer_append(out, TEXT("\\\\"));
    } else if (!unicode_is(point, UNICODE_PRINTABLE)) {
        buffer_append_byte(out, '\\');
        repr_escape(out, point);
    } else if (point < 0x80 && strchr("&<>\"[]", point)) {
        buffer_printf(out, "&#%u;", point);
    } else {
        utf8_append(out, point);
    }
}

void dot_append_html(Buffer *out, Text text) {
    bool is_utf8 = utf8_validate(text, UTF8_WITH_SURROGATES, NULL);
    for (const char *cursor = text.bytes; cursor < text.bytes + text.length;)
        append_point(out, is_utf8 ? utf8_decode(&cursor) : (uint8_t)*cursor++);
}

/* Command.finish takes no context. */
static const Command *drawing;

static const char *picture_format(const char *path) {
    const char *extension = path ? strrchr(path, '.') : NULL;
    bool is_picture =
        extension && (!strcmp(extension, ".svg") || !strcmp(extension, ".png") || !strcmp(extension, ".pdf"));
    return is_picture ? extension + 1 : NULL;
}

static bool complain(const char *reason) {
    fprintf(stderr, "%s: cannot draw %s: %s\n", drawing->tool->name, drawing->output, reason);
    return false;
}

static bool run_dot(int input, int output) {
    char *arguments[] = {"dot", "-T", (char *)picture_format(drawing->output), NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    pid_t child;
    int status, error = posix_spawnp(&child, "dot", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        return complain(error == ENOENT ? "the dot program is missing; install Graphviz" : strerror(error));
    return (waitpid(child, &status, 0) == child && !status) || complain("dot failed");
}

/* Files in memory, unlike pipes, need no reading while they are written. */
static bool draw_through(int input, int output, Buffer *graph) {
    if (input < 0 || output < 0 || pwrite(input, graph->bytes, graph->length, 0) != (ssize_t)graph->length)
        return complain(strerror(errno));
    if (!run_dot(input, output))
        return false;
    size_t size = lseek(output, 0, SEEK_END);
    graph->length = 0;
    if (pread(output, buffer_reserve(graph, size), size, 0) != (ssize_t)size)
        return complain(strerror(errno));
    graph->length = size;
    return true;
}

static size_t count_graphs(Text graphs) {
    size_t count = 0;
    for (size_t i = 0; i + 1 < graphs.length; i++)
        count += graphs.bytes[i] == '\n' && graphs.bytes[i + 1] == '}';
    return count;
}

static bool draw(Buffer *graph) {
    if (count_graphs(buffer_text(graph)) > 1)
        return complain("a picture holds one graph, and there are several");
    int input = memfd_create("graph", MFD_CLOEXEC), output = memfd_create("picture", MFD_CLOEXEC);
    bool succeeded = draw_through(input, output, graph);
    close(input);
    close(output);
    return succeeded;
}

void dot_render_pictures(Command *command) {
    if (picture_format(command->output)) {
        drawing = command;
        command->finish = draw;
    }
}

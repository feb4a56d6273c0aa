/* Takes .pyc files in, and finds the source behind code that came without it. */
#include "disasm/origin.h"

#include "common/document.h"
#include "disasm/disasm.h"
#include "tokenize/tokenize.h"

#include <time.h>

static bool read_any_pyc(Unit *unit, Text bytes) {
    if (!pyc_read(unit, bytes) || (unit->pyc->minor == PYTHON_MINOR && !pyc_verify(unit)))
        return false;
    unit->file = unit->pyc->source_file;
    return true;
}

Stage disasm_stage(void) {
    Stage stage = compile_stage;
    stage.read_pyc = read_any_pyc;
    return stage;
}

/* The file that Python would compare `path` with: x.py for __pycache__/x.cpython-313.pyc or for x.pyc. */
static const char *source_beside(Arena *arena, const char *path) {
    static const char cache[] = "__pycache__/";
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path, *folder_end = name;
    if (name - path >= (ptrdiff_t)strlen(cache) && !memcmp(name - strlen(cache), cache, strlen(cache)))
        folder_end -= strlen(cache);
    const char *tag = strstr(name, ".cpython-");
    int length = (int)(tag ? tag - name : (ptrdiff_t)strcspn(name, "."));
    SCOPED_BUFFER(source);
    buffer_printf(&source, "%.*s%.*s.py", (int)(folder_end - path), path, length, name);
    return arena_copy_text(arena, buffer_text(&source)).bytes;
}

/* A cache goes by its place, which still holds after the folder has been moved. Nor can a .pyc file have just
 * any file quoted by naming it. */
static bool names_its_source(const PycHeader *header) {
    const char *extension = strrchr(header->source_file, '.');
    return !strstr(header->path, "__pycache__/") && extension &&
           strncmp(extension, ".py", strlen(".py")) == 0;
}

/* Returns its path, or NULL. */
static const char *find_source(Unit *unit, SourceFile *source) {
    if ((!unit->pyc || names_its_source(unit->pyc)) && source_file_read(&unit->arena, unit->file, source))
        return unit->file;
    const char *beside = unit->pyc ? source_beside(&unit->arena, unit->pyc->path) : NULL;
    return beside && source_file_read(&unit->arena, beside, source) ? beside : NULL;
}

static Text copy_padded(Arena *arena, Text text) {
    if (!text.bytes)
        return text;
    char *copy = arena_allocate_zeroed(arena, text.length + DOCUMENT_PADDING);
    return (Text){memcpy(copy, text.bytes, text.length), text.length};
}

Text origin_source(Unit *unit) {
    SourceFile file;
    if (unit->source.bytes || !find_source(unit, &file))
        return copy_padded(&unit->arena, unit->source);
    Unit decoding = {.file = unit->file, .raw_source = file.bytes};
    tokenize_unit(&decoding);
    Text source = copy_padded(&unit->arena, decoding.source);
    unit_free(&decoding);
    return source;
}

LineList origin_split_lines(Arena *arena, Text source) {
    LineList lines = {0};
    for (size_t start = 0, end = 0; start < source.length; start = ++end) {
        while (end < source.length && source.bytes[end] != '\n' && source.bytes[end] != '\r')
            end++;
        LIST_PUSH(arena, &lines, (Text){source.bytes + start, end - start});
        end += end + 1 < source.length && source.bytes[end] == '\r' && source.bytes[end + 1] == '\n';
    }
    return lines;
}

static void write_invalidation(const PycHeader *header, Buffer *out) {
    if (header->invalidation != PYC_TIMESTAMP) {
        buffer_printf(out, "%s hash %016llx",
                      header->invalidation == PYC_CHECKED_HASH ? "checked" : "unchecked",
                      (unsigned long long)__builtin_bswap64(header->stamp));
        return;
    }
    time_t seconds = (uint32_t)header->stamp;
    char date[sizeof "1970-01-01 00:00:00"];
    strftime(date, sizeof date, "%F %T", gmtime_r(&seconds, &(struct tm){0}));
    buffer_printf(out, "timestamp %s UTC, size %u", date, (uint32_t)(header->stamp >> 32));
}

void origin_write_header(Unit *unit, Buffer *out) {
    const PycHeader *header = unit->pyc;
    buffer_printf(out, "# %s: Python 3.%d bytecode\n# invalidation: ", header->path, header->minor);
    write_invalidation(header, out);
    SourceFile source;
    const char *path = find_source(unit, &source);
    const char *state = !path ? "not found"
                        : pyc_stamp(&source, header->invalidation, header->minor) == header->stamp
                            ? "up to date"
                            : "stale";
    buffer_printf(out, "\n# source: %s (%s)\n\n", path ? path : unit->file, state);
}

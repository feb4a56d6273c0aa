/* A stamp tells Python that the code is what the source compiles to. A stream may have been edited, or may
 * be older than its source, so the stamp is given only after that has been checked. */
#include "compile/stored/pyc_cache.h"

#include "common/output.h"

#include <errno.h>
#include <sys/stat.h>

static bool compiles_alike(Unit *unit, Text source) {
    Unit fresh = {.options = unit->options, .file = unit->file, .raw_source = source};
    SCOPED_BUFFER(given);
    SCOPED_BUFFER(expected);
    bool alike = stage_run(&fresh, NULL, &compile_stage) && pyc_write(&fresh, PYC_TIMESTAMP, 0, &expected) &&
                 pyc_write(unit, PYC_TIMESTAMP, 0, &given) &&
                 text_equal(buffer_text(&given), buffer_text(&expected));
    unit_free(&fresh);
    return alike;
}

static bool find_stamp(Unit *unit, PycInvalidation invalidation, uint64_t *stamp) {
    if (unit->raw_source.bytes && invalidation != PYC_TIMESTAMP) {
        *stamp = pyc_source_hash(unit->raw_source, PYTHON_MINOR);
        return true;
    }
    SourceFile source;
    if (!source_file_read(&unit->arena, unit->file, &source) ||
        !(unit->raw_source.bytes ? text_equal(unit->raw_source, source.bytes)
                                 : compiles_alike(unit, source.bytes)))
        return false;
    *stamp = pyc_stamp(&source, invalidation, PYTHON_MINOR);
    return true;
}

bool pyc_cache_render(Unit *unit, PycInvalidation invalidation, Buffer *out) {
    uint64_t stamp = 0;
    find_stamp(unit, invalidation, &stamp);
    return pyc_write(unit, invalidation, stamp, out);
}

/* The file is no more readable than its source. */
static bool replace_file(const char *path, Text bytes, mode_t mode) {
    Output output;
    if (!output_open(&output, path))
        return false;
    struct stat status;
    if (fstat(output.file, &status) == 0 &&
        fchmod(output.file, status.st_mode & (mode | S_IWUSR) & 0666) == 0 && output_write(&output, bytes))
        return output_commit(&output);
    int cause = errno;
    output_discard(&output);
    errno = cause;
    return false;
}

static bool store(Unit *unit, Text bytes, mode_t mode) {
    const char *slash = strrchr(unit->file, '/'), *name = slash ? slash + 1 : unit->file;
    const char *dot = strrchr(name, '.'), *extension = dot && dot != name ? dot : name + strlen(name);
    SCOPED_BUFFER(path);
    buffer_printf(&path, "%.*s__pycache__", (int)(name - unit->file), unit->file);
    bool has_folder = mkdir(path.bytes, 0777) == 0 || errno == EEXIST;
    if (has_folder) {
        buffer_printf(&path, "/%.*s.cpython-3%d", (int)(extension - name), name, PYTHON_MINOR);
        if (unit->options.optimize)
            buffer_printf(&path, ".opt-%d", unit->options.optimize);
        buffer_printf(&path, ".pyc");
    }
    return (has_folder && replace_file(path.bytes, bytes, mode)) ||
           unit_fail(unit, "OSError", NO_SPAN, "cannot write %s: %s", path.bytes, strerror(errno));
}

bool pyc_cache_store(Unit *unit, PycInvalidation invalidation) {
    struct stat status;
    if (stat(unit->file, &status) != 0 || !S_ISREG(status.st_mode))
        return unit_fail(unit, "FileNotFoundError", NO_SPAN,
                         "there is no source file to put a __pycache__ beside; name the .pyc file with -o");
    uint64_t stamp = 0;
    if (!find_stamp(unit, invalidation, &stamp) && invalidation != PYC_UNCHECKED_HASH)
        return unit_fail(
            unit, "ValueError", NO_SPAN,
            "the code is not what this file now compiles to; use -o or --invalidation unchecked-hash");
    SCOPED_BUFFER(bytes);
    return pyc_write(unit, invalidation, stamp, &bytes) && store(unit, buffer_text(&bytes), status.st_mode);
}

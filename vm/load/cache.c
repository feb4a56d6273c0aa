/* Compiled modules in __pycache__. They are .pyc files under pyvm's own tag, so CPython never reads them. */
#include "common/output.h"
#include "compile/compile.h"
#include "vm/load/code.h"
#include "vm/load/import.h"
#include "vm/modules/sys.h"
#include "vm/runtime.h"

#include <sys/stat.h>

/* As importlib.util.cache_from_source gives it. The source's path is absolute. */
static void append_cache_path(Buffer *out, const char *source_path) {
    const char *name = strrchr(source_path, '/');
    Value prefix = sys_get("pycache_prefix");
    bool has_prefix = prefix && is_str(prefix);
    buffer_printf(out, "%s%.*s%s%.*s." CACHE_TAG, has_prefix ? str_chars(prefix) : "",
                  (int)(name - source_path), source_path, has_prefix ? "" : "/__pycache__",
                  (int)(strrchr(name, '.') - name), name);
    if (sys_settings.optimize)
        buffer_printf(out, ".opt-%d", sys_settings.optimize);
    buffer_printf(out, ".pyc");
}

static void make_parents(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        mkdir(path, 0777);
        *slash = '/';
    }
}

static bool is_fresh(Unit *unit, const char *source_path, const struct stat *status) {
    if (unit->pyc->invalidation == PYC_TIMESTAMP)
        return unit->pyc->stamp == pyc_timestamp(status->st_mtime, status->st_size);
    SourceFile source;
    return unit->pyc->invalidation == PYC_UNCHECKED_HASH ||
           (source_file_read(&unit->arena, source_path, &source) &&
            unit->pyc->stamp == pyc_source_hash(source.bytes, PYTHON_MINOR));
}

static bool read_cache(Unit *unit, const char *source_path) {
    SCOPED_BUFFER(path);
    append_cache_path(&path, source_path);
    struct stat status;
    SourceFile cached;
    return stat(source_path, &status) == 0 && source_file_read(&unit->arena, path.bytes, &cached) &&
           pyc_read(unit, cached.bytes) && is_fresh(unit, source_path, &status) && pyc_verify(unit);
}

/* A cache that cannot be written is no error: the module is compiled again next time. */
static void write_cache(Unit *unit, const char *source_path, const SourceFile *source) {
    SCOPED_BUFFER(path);
    append_cache_path(&path, source_path);
    make_parents(path.bytes);
    Output output;
    if (!output_open(&output, path.bytes))
        return;
    SCOPED_BUFFER(bytes);
    if (pyc_write(unit, PYC_TIMESTAMP, pyc_stamp(source, PYC_TIMESTAMP, PYTHON_MINOR), &bytes) &&
        output_write(&output, buffer_text(&bytes)))
        output_commit(&output);
    else
        output_discard(&output);
}

Value cache_load_source(Value path) {
    OWNED Value encoded = str_to_system(path);
    if (encoded == RAISED)
        return RAISED;
    SCOPED_UNIT(unit);
    const char *source_path = unit.file = bytes_text(encoded).bytes;
    if (read_cache(&unit, source_path))
        return code_from_unit(&unit, path);
    unit_reset(&unit);
    unit.options.optimize = sys_settings.optimize;
    SourceFile source;
    if (!source_file_read(&unit.arena, source_path, &source))
        return raise_os_error(path);
    if (!code_run_stages(&unit, source.bytes, path, &compile_stage))
        return RAISED;
    if (sys_get("dont_write_bytecode") == FALSE)
        write_cache(&unit, source_path, &source);
    return code_from_unit(&unit, path);
}

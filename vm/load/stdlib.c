/* Finds an installed Python 3.13 library by looking at files; Python itself is never started. */
#include "common/text.h"
#include "vm/load/import.h"

#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#define LIBRARY "lib/python3.13"

/* The directory's real path if it holds 3.13's library, which is the first to have this file; else NULL. */
static char *library_at(const char *directory) {
    SCOPED_BUFFER(landmark);
    buffer_printf(&landmark, "%s/_opcode_metadata.py", directory);
    return access(landmark.bytes, R_OK) == 0 ? realpath(directory, NULL) : NULL;
}

/* Beside a python3.13 on PATH, which may be a link from a virtual environment. */
static char *library_by_path(void) {
    char *library = NULL;
    for (const char *entry = getenv("PATH"); entry && !library;
         entry = strchr(entry, ':') ? strchr(entry, ':') + 1 : NULL) {
        SCOPED_BUFFER(path);
        buffer_printf(&path, "%.*s/python3.13", (int)strcspn(entry, ":"), entry);
        char *program = access(path.bytes, X_OK) == 0 ? realpath(path.bytes, NULL) : NULL;
        if (!program)
            continue;
        path.length = 0;
        buffer_printf(&path, "%.*s/../" LIBRARY, (int)(strrchr(program, '/') - program), program);
        library = library_at(path.bytes);
        free(program);
    }
    return library;
}

static char *library_in_usual_places(void) {
    static const char *const patterns[] = {
        "/usr/" LIBRARY,
        "/usr/lib64/python3.13",
        "/usr/local/" LIBRARY,
        "~/.local/share/pystage/python/" LIBRARY,
        "~/.pyenv/versions/3.13*/" LIBRARY,
        "~/.local/share/uv/python/cpython-3.13*/" LIBRARY,
    };
    char *library = NULL;
    for (size_t i = 0; i < COUNT_OF(patterns) && !library; i++) {
        glob_t found = {0};
        if (glob(patterns[i], GLOB_TILDE, NULL, &found) == 0)
            library = library_at(found.gl_pathv[found.gl_pathc - 1]);
        globfree(&found);
    }
    return library;
}

const char *stdlib_locate(const char *chosen) {
    if (chosen)
        return library_at(chosen);
    char *library = library_by_path();
    return library ? library : library_in_usual_places();
}

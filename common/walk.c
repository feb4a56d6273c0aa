/* A directory stands for the .py and .pyi files below it, in byte order. Links to files are followed; links
 * to directories are not, so there are no loops. */
#include "common/walk.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A pattern may match the whole path or any run of its last parts, and may end in a slash. */
static bool matches(const char *pattern, const char *path) {
    SCOPED_BUFFER(glob);
    size_t length = strlen(pattern);
    buffer_printf(&glob, "%.*s", (int)(length - (length > 1 && pattern[length - 1] == '/')), pattern);
    for (const char *tail = path;; tail++) {
        if (fnmatch(glob.bytes, tail, 0) == 0)
            return true;
        if (!(tail = strchr(tail, '/')))
            return false;
    }
}

static bool is_excluded(const Walk *walk, const char *path) {
    for (const char *const *pattern = walk->command->excluded; pattern && *pattern; pattern++)
        if (matches(*pattern, path))
            return true;
    return false;
}

static bool holds(const char *directory, const char *name) {
    SCOPED_BUFFER(path);
    buffer_printf(&path, "%s/%s", directory, name);
    return access(path.bytes, F_OK) == 0;
}

static bool is_skipped_directory(const Walk *walk, const FTSENT *entry) {
    return entry->fts_level > FTS_ROOTLEVEL &&
           (entry->fts_name[0] == '.' || is_excluded(walk, entry->fts_path) ||
            holds(entry->fts_path, "pyvenv.cfg") || holds(entry->fts_path, "conda-meta"));
}

/* A broken link counts, so that it is reported. A FIFO does not, since it could block the batch. */
static bool is_source_file(const Walk *walk, const FTSENT *entry) {
    const char *extension = strrchr(entry->fts_name, '.');
    if (!extension || (strcmp(extension, ".py") != 0 && strcmp(extension, ".pyi") != 0))
        return false;
    struct stat status;
    return !is_excluded(walk, entry->fts_path) &&
           (stat(entry->fts_path, &status) != 0 || S_ISREG(status.st_mode));
}

static const char *next_in_tree(Walk *walk) {
    for (FTSENT *entry; (entry = fts_read(walk->tree));) {
        if (entry->fts_info == FTS_D) {
            if (is_skipped_directory(walk, entry))
                fts_set(walk->tree, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || is_source_file(walk, entry)) {
            return entry->fts_path; /* Opening what could not be listed reports why. */
        }
    }
    fts_close(walk->tree);
    walk->tree = NULL;
    return NULL;
}

static const char *next_named(Walk *walk) {
    if (walk->next_operand < walk->command->operand_count)
        return walk->command->operands[walk->next_operand++];
    if (walk->list && getdelim(&walk->listed, &walk->listed_size, '\0', walk->list) > 0)
        return walk->listed;
    return NULL;
}

static int compare_entries(const FTSENT **left, const FTSENT **right) {
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static const char *next_path(Walk *walk) {
    for (;;) {
        const char *path = walk->tree ? next_in_tree(walk) : NULL;
        if (path)
            return path;
        if (!(path = next_named(walk)))
            return NULL;
        if (is_excluded(walk, path))
            continue;
        struct stat status;
        if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
            return path;
        int options = FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR | FTS_NOSTAT;
        if (!(walk->tree = fts_open((char *[]){(char *)path, NULL}, options, compare_entries)))
            return path;
    }
}

bool walk_next(Walk *walk, InputOrigin *origin) {
    const Command *command = walk->command;
    bool first = !walk->started;
    walk->started = true;
    *origin = (InputOrigin){.format = command->format};
    if (first && command->code) {
        origin->text = command->code;
        return true;
    }
    origin->path = first && !command->operand_count && !walk->list ? "-" : next_path(walk);
    if (origin->path && strcmp(origin->path, "-") == 0)
        origin->name = command->stdin_name;
    return origin->path;
}

void walk_close(Walk *walk) {
    if (walk->tree)
        fts_close(walk->tree);
    if (walk->list && walk->list != stdin)
        fclose(walk->list);
    free(walk->listed);
}

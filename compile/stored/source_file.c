/* Reads the source that some code came from, for a .pyc file's stamp or to quote it. */
#include "common/document.h"
#include "common/feed.h"
#include "compile/compile.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

bool source_file_read(Arena *arena, const char *path, SourceFile *file) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > FEED_SIZE_LIMIT)
        return false;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    char *bytes = arena_allocate_zeroed(arena, status.st_size + DOCUMENT_PADDING);
    ssize_t length = read(descriptor, bytes, status.st_size);
    close(descriptor);
    *file = (SourceFile){{bytes, status.st_size}, status.st_mtime};
    return length == status.st_size;
}

#include "common/output.h"

#include "common/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIPE_SIZE = 1 << 20 };

void output_enlarge_pipe(int file) {
    fcntl(file, F_SETPIPE_SZ, PIPE_SIZE); /* Anything but a pipe refuses, which is as well. */
}

static void release(Output *output) {
    free(output->path);
    free(output->temporary);
    output->path = output->temporary = NULL;
}

/* Unlike mkstemp, this leaves the permissions to the umask. */
static bool open_temporary(Output *output, const char *path) {
    output->path = output->existed ? realpath(path, NULL) : strdup(path);
    unsigned salt;
    if (!output->path || getrandom(&salt, sizeof salt, 0) < 0)
        return false;
    int folder_length = basename(output->path) - output->path;
    if (asprintf(&output->temporary, "%.*s.pystage-%08x", folder_length, output->path, salt) < 0)
        memory_exhausted();
    output->file = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return output->file >= 0;
}

bool output_open(Output *output, const char *path) {
    *output = (Output){.file = STDOUT_FILENO};
    if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        output_enlarge_pipe(output->file);
        return true;
    }
    struct stat status;
    output->existed = stat(path, &status) == 0;
    if (output->existed && !S_ISREG(status.st_mode)) {
        output->file = open(path, O_WRONLY | O_CLOEXEC);
        return output->file >= 0;
    }
    if (!open_temporary(output, path)) {
        release(output);
        return false;
    }
    if (output->existed)
        fchmod(output->file, status.st_mode & ACCESSPERMS);
    return true;
}

bool output_write(const Output *output, Text bytes) {
    while (bytes.length) {
        ssize_t count = TEMP_FAILURE_RETRY(write(output->file, bytes.bytes, bytes.length));
        if (count < 0)
            return false;
        bytes = (Text){bytes.bytes + count, bytes.length - count};
    }
    return true;
}

static bool close_file(Output *output) {
    int file = output->file;
    output->file = STDOUT_FILENO;
    return file == STDOUT_FILENO || close(file) == 0;
}

bool output_commit(Output *output) {
    if (!close_file(output) || (output->path && rename(output->temporary, output->path) != 0)) {
        output_discard(output);
        return false;
    }
    release(output);
    return true;
}

void output_discard(Output *output) {
    int cause = errno;
    close_file(output);
    if (output->temporary)
        unlink(output->temporary);
    release(output);
    errno = cause;
}

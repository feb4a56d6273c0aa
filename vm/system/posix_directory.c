/* posix: listing directories. */
#include "vm/system/system.h"

#include <dirent.h>
#include <unistd.h>

typedef struct {
    Object object;
    Value prefix; /* what each entry's path starts with, as a str or bytes */
    DIR *stream;  /* NULL once closed */
    int base;     /* the descriptor that the paths are relative to */
} Scan;

typedef struct {
    Object object;
    Value name, path, status, link_status; /* the last two are ABSENT until they are asked for */
    ino_t inode;
    int base;
    unsigned char kind;
} DirEntry;

extern Type scan_type, dir_entry_type;

static DIR *open_directory(Path *path, Value argument) {
    if (!path_read_or_descriptor(path, argument == NONE ? NAME(".") : argument))
        return NULL;
    int descriptor = openat(path->chars ? AT_FDCWD : path->descriptor, path->chars ? path->chars : ".",
                            O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *stream = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (!stream)
        raise_os_error(path->given);
    return stream;
}

/* NULL at the end, with errno 0, or on failure. */
static const struct dirent *next_entry(DIR *stream) {
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(stream);
    } while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0));
    return entry;
}

FUNCTION(Posix, listdir, NAMED_OR(VALUE, "path", NONE)) {
    SCOPED_PATH(path);
    DIR *stream = open_directory(&path, args[0].value);
    if (!stream)
        return RAISED;
    OWNED Value names = list_new();
    for (const struct dirent *entry; (entry = next_entry(stream));)
        list_append_taking(names, path_like(&path, text_from_string(entry->d_name)));
    Value result = errno ? raise_os_error(path.given) : value_move(&names);
    closedir(stream);
    return result;
}

FUNCTION(Posix, scandir, NAMED_OR(VALUE, "path", NONE)) {
    SCOPED_PATH(path);
    DIR *stream = open_directory(&path, args[0].value);
    if (!stream)
        return RAISED;
    SCOPED_BUFFER(prefix);
    const char *given = path.chars ? path.chars : "";
    buffer_printf(&prefix, "%s%s", given, !*given || given[strlen(given) - 1] == '/' ? "" : "/");
    Scan *scan = object_new(&scan_type);
    *scan = (Scan){scan->object, path_like(&path, buffer_text(&prefix)), stream,
                   path.chars ? AT_FDCWD : path.descriptor};
    return value_of(scan);
}

static void scan_close(Value self) {
    if (AS(Scan, self)->stream)
        closedir(AS(Scan, self)->stream);
    AS(Scan, self)->stream = NULL;
}

static Value scan_next(Value self) {
    Scan *scan = AS(Scan, self);
    const struct dirent *found = scan->stream ? next_entry(scan->stream) : NULL;
    if (!found) {
        Value end = scan->stream && errno ? raise_os_error(scan->prefix) : EXHAUSTED;
        scan_close(self);
        return end;
    }
    DirEntry *entry = object_new(&dir_entry_type);
    entry->name = path_like(&(Path){.given = scan->prefix}, text_from_string(found->d_name));
    entry->path = operate(NUMBER_ADD, scan->prefix, entry->name);
    entry->inode = found->d_ino;
    entry->base = scan->base;
    entry->kind = found->d_type;
    return value_of(entry);
}

VALUE_METHOD(Scan, __enter__) {
    return retain(self);
}

VALUE_METHOD(Scan, close, REST("exception")) {
    scan_close(self);
    return NONE;
}

static const Member scan_members[] = {
    NATIVE(Scan, __enter__), NATIVE_AS("__exit__", Scan, close), NATIVE(Scan, close), {0}};

BUILTIN_TYPE(scan_type, "posix.ScandirIterator", .size = sizeof(Scan),
             .references = REFERENCES(Scan, prefix, prefix), .clear = scan_close, .members = scan_members,
             .slots = {.iter = iter_self, .next = scan_next});

/* Borrowed. */
static Value status_of(DirEntry *entry, bool follow) {
    Value *cached = follow ? &entry->status : &entry->link_status;
    if (*cached)
        return *cached;
    SCOPED_PATH(path);
    struct stat status;
    if (!path_read(&path, entry->path))
        return RAISED;
    if (fstatat(entry->base, path.chars, &status, follow ? 0 : AT_SYMLINK_NOFOLLOW) != 0)
        return raise_os_error(entry->path);
    return *cached = system_stat_result(&status);
}

/* The listing itself tells the kind, except of what a link leads to. */
static Value has_kind(DirEntry *entry, unsigned char kind, bool follow) {
    if (entry->kind != DT_UNKNOWN && !(entry->kind == DT_LNK && follow))
        return bool_from(entry->kind == kind);
    Value status = status_of(entry, follow);
    if (status == RAISED)
        return error_catch(&FileNotFoundError) ? FALSE : RAISED;
    return bool_from(IFTODT(small_int_value(tuple_items(status)[0])) == kind);
}

METHOD(DirEntry, stat, KEYWORD_OR(TRUTH, "follow_symlinks", true)) {
    return retain(status_of(self, args[0].truth));
}

METHOD(DirEntry, is_dir, KEYWORD_OR(TRUTH, "follow_symlinks", true)) {
    return has_kind(self, DT_DIR, args[0].truth);
}

METHOD(DirEntry, is_file, KEYWORD_OR(TRUTH, "follow_symlinks", true)) {
    return has_kind(self, DT_REG, args[0].truth);
}

METHOD(DirEntry, is_symlink) {
    return has_kind(self, DT_LNK, false);
}

/* Junctions exist only on Windows. */
METHOD(DirEntry, is_junction) {
    return FALSE;
}

METHOD(DirEntry, inode) {
    return int_from_wide(self->inode);
}

METHOD(DirEntry, __fspath__) {
    return retain(self->path);
}

static Value dir_entry_repr(Value self) {
    return str_from_format("<DirEntry %R>", AS(DirEntry, self)->name);
}

static const Member dir_entry_members[] = {
    NATIVE(DirEntry, __fspath__),
    NATIVE(DirEntry, inode),
    NATIVE(DirEntry, is_dir),
    NATIVE(DirEntry, is_file),
    NATIVE(DirEntry, is_junction),
    NATIVE(DirEntry, is_symlink),
    NATIVE(DirEntry, stat),
    FIELD("name", DirEntry, name),
    FIELD("path", DirEntry, path),
    MORE_MEMBERS(generic_alias_members),
    {0},
};

BUILTIN_TYPE(dir_entry_type, "posix.DirEntry", .size = sizeof(DirEntry),
             .references = REFERENCES(DirEntry, name, link_status), .members = dir_entry_members,
             .slots = {.repr = dir_entry_repr});

const Member posix_directory_members[] = {
    NATIVE(Posix, listdir), NATIVE(Posix, scandir), TYPE_MEMBER("DirEntry", dir_entry_type), {0}};

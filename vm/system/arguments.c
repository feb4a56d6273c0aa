/* Paths, descriptors, identities, timeouts and lists of strings as arguments of system calls. */
#include "vm/io/io.h"
#include "vm/modules/time.h"
#include "vm/system/system.h"

void path_release(Path *path) {
    release(path->given);
    release(path->encoded);
}

bool path_read(Path *path, Value argument) {
    path->given = io_path_of(argument);
    if (path->given == RAISED)
        return false;
    path->encoded = is_str(path->given) ? str_to_system(path->given) : retain(path->given);
    if (path->encoded == RAISED)
        return false;
    path->chars = bytes_text(path->encoded).bytes;
    return strlen(path->chars) == bytes_text(path->encoded).length ||
           fail_with(&ValueError, "embedded null byte");
}

bool path_read_or_descriptor(Path *path, Value argument) {
    if (!has_index(argument))
        return path_read(path, argument);
    path->given = retain(argument);
    return system_read_int(argument, &path->descriptor);
}

Value path_like(const Path *path, Text name) {
    return is_bytes(path->given) ? bytes_from_text(name) : str_from_system(name);
}

bool system_read_int(Value argument, int *number) {
    ptrdiff_t wide;
    if (!value_to_size(argument, NULL, &wide))
        return false;
    *number = (int)wide;
    return wide == *number || fail_with(&OverflowError, "Python int too large to convert to C int");
}

bool system_read_id(Value argument, const char *kind, int64_t *id) {
    ptrdiff_t number;
    if (!has_index(argument))
        return fail_with(&TypeError, "%s should be integer, not %T", kind, argument);
    if (!value_to_size(argument, NULL, &number))
        return false;
    *id = number;
    if (number < -1)
        return fail_with(&OverflowError, "%s is less than minimum", kind);
    return number < UINT32_MAX || fail_with(&OverflowError, "%s is greater than maximum", kind);
}

bool system_read_groups(Value sequence, Buffer *groups) {
    OWNED Value items = tuple_from_iterable(sequence);
    buffer_reserve(groups, 1);
    for (ptrdiff_t i = 0; items != RAISED && i < tuple_length(items); i++) {
        int64_t id;
        if (!system_read_id(tuple_items(items)[i], "gid", &id))
            return false;
        buffer_append(groups, (Text){(const char *)&(gid_t){(gid_t)id}, sizeof(gid_t)});
    }
    return items != RAISED;
}

Deadline deadline_after(int64_t timeout) {
    Deadline deadline;
    return timeout < 0 || __builtin_add_overflow(time_now(CLOCK_MONOTONIC), timeout, &deadline) ? NO_DEADLINE
                                                                                                : deadline;
}

const struct timespec *deadline_left(Deadline deadline, struct timespec *room) {
    if (deadline == NO_DEADLINE)
        return NULL;
    int64_t left = deadline - time_now(CLOCK_MONOTONIC);
    *room = time_as_timespec(MAX(left, 0));
    return room;
}

bool system_read_directory(Value argument, int *descriptor) {
    *descriptor = AT_FDCWD;
    if (argument != NONE && !has_index(argument))
        return fail_with(&TypeError, "argument should be integer or None, not %T", argument);
    return argument == NONE || system_read_int(argument, descriptor);
}

bool system_read_descriptor(Value argument, int *descriptor) {
    OWNED Value method = is_int(argument) ? ABSENT : attribute_find(argument, NAME("fileno"));
    if (!method && !is_int(argument))
        return fail_with(&TypeError, "argument must be an int, or have a fileno() method.");
    OWNED Value number = !method            ? retain(argument)
                         : method == RAISED ? RAISED
                                            : call_value(method, NO_ARGUMENTS);
    if (number == RAISED || !system_read_int(number, descriptor))
        return false;
    return *descriptor >= 0 ||
           fail_with(&ValueError, "file descriptor cannot be a negative integer (%d)", *descriptor);
}

char **system_string_array(Value sequence, Value holder) {
    OWNED Value items = tuple_from_iterable(sequence);
    if (items == RAISED)
        return NULL;
    SCOPED_BUFFER(pointers);
    for (ptrdiff_t i = 0; i <= tuple_length(items); i++) {
        SCOPED_PATH(item);
        if (i < tuple_length(items) && !path_read(&item, tuple_items(items)[i]))
            return NULL;
        if (item.encoded)
            list_append(holder, item.encoded);
        buffer_append(&pointers, (Text){(const char *)&item.chars, sizeof item.chars});
    }
    Value array = bytes_from_text(buffer_text(&pointers));
    list_append_taking(holder, array);
    return (char **)AS(Bytes, array)->bytes;
}

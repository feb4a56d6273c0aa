/* fcntl: controlling and locking open files. */
#include "vm/load/module.h"
#include "vm/system/system.h"

#include <sys/file.h>
#include <sys/ioctl.h>

typedef int (*Control)(int descriptor, unsigned long request, intptr_t argument);

static int control_file(int descriptor, unsigned long request, intptr_t argument) {
    return fcntl(descriptor, (int)request, argument);
}

static int control_device(int descriptor, unsigned long request, intptr_t argument) {
    return ioctl(descriptor, request, argument);
}

/* The argument is an int, or bytes that stand for a struct. The system gets a roomy copy of those, since only
 * it knows how much the request writes. */
static Value control(Control call, const Argument *args, bool changes_argument) {
    int descriptor, number = 0;
    Value given = args[2].value;
    if (!system_read_descriptor(args[0].value, &descriptor))
        return RAISED;
    if (!given || has_index(given))
        return given && !system_read_int(given, &number)
                   ? RAISED
                   : system_number(BLOCKING(call(descriptor, args[1].index, number)), ABSENT);
    OWNED Value exporter = is_str(given) ? str_encode(given, NULL, NULL) : retain(given);
    ByteView view;
    if (exporter == RAISED || !value_view_bytes(exporter, &view))
        return RAISED;
    PINNED ByteView data = view_pin(view);
    _Alignas(max_align_t) char copy[1 << _IOC_SIZEBITS] = {0};
    if (data.length > sizeof copy)
        return raise_error(&ValueError, "argument 3 is too long");
    memcpy(copy, data.bytes, data.length);
    int result = BLOCKING(call(descriptor, args[1].index, (intptr_t)copy));
    if (result < 0)
        return system_failure(ABSENT);
    if (!changes_argument || !data.writable)
        return bytes_from_text((Text){copy, data.length});
    memcpy(data.bytes, copy, data.length);
    return small_int(result);
}

FUNCTION(Fcntl, fcntl, POSITIONAL(VALUE, "fd"), POSITIONAL(INDEX, "cmd"),
         POSITIONAL_OR(VALUE, "arg", ABSENT)) {
    return control(control_file, args, false);
}

FUNCTION(Fcntl, ioctl, POSITIONAL(VALUE, "fd"), POSITIONAL(INDEX, "request"),
         POSITIONAL_OR(VALUE, "arg", ABSENT), POSITIONAL_OR(TRUTH, "mutate_flag", true)) {
    return control(control_device, args, args[3].truth);
}

FUNCTION(Fcntl, flock, POSITIONAL(VALUE, "fd"), POSITIONAL(INDEX, "operation")) {
    int descriptor;
    return system_read_descriptor(args[0].value, &descriptor)
               ? system_none(BLOCKING(flock(descriptor, (int)args[1].index)), ABSENT)
               : RAISED;
}

FUNCTION(Fcntl, lockf, POSITIONAL(VALUE, "fd"), POSITIONAL(INDEX, "cmd"), POSITIONAL_OR(INDEX, "len", 0),
         POSITIONAL_OR(INDEX, "start", 0), POSITIONAL_OR(INDEX, "whence", 0)) {
    int descriptor;
    ptrdiff_t operation = args[1].index;
    if (!system_read_descriptor(args[0].value, &descriptor))
        return RAISED;
    if (operation != LOCK_UN && !(operation & (LOCK_SH | LOCK_EX)))
        return raise_error(&ValueError, "unrecognized lockf argument");
    struct flock lock = {
        .l_type = (short)(operation == LOCK_UN  ? F_UNLCK
                          : operation & LOCK_SH ? F_RDLCK
                                                : F_WRLCK),
        .l_len = args[2].index,
        .l_start = args[3].index,
        .l_whence = (short)args[4].index,
    };
    return system_none(BLOCKING(fcntl(descriptor, operation & LOCK_NB ? F_SETLK : F_SETLKW, &lock)), ABSENT);
}

static const Member fcntl_members[] = {
    NATIVE(Fcntl, fcntl),
    NATIVE(Fcntl, flock),
    NATIVE(Fcntl, ioctl),
    NATIVE(Fcntl, lockf),
    SYSTEM_CONSTANT(FASYNC),
    SYSTEM_CONSTANT(FD_CLOEXEC),
    SYSTEM_CONSTANT(F_DUPFD),
    SYSTEM_CONSTANT(F_DUPFD_CLOEXEC),
    SYSTEM_CONSTANT(F_GETFD),
    SYSTEM_CONSTANT(F_GETFL),
    SYSTEM_CONSTANT(F_GETLK),
    SYSTEM_CONSTANT(F_GETOWN),
    SYSTEM_CONSTANT(F_GETPIPE_SZ),
    SYSTEM_CONSTANT(F_RDLCK),
    SYSTEM_CONSTANT(F_SETFD),
    SYSTEM_CONSTANT(F_SETFL),
    SYSTEM_CONSTANT(F_SETLK),
    SYSTEM_CONSTANT(F_SETLKW),
    SYSTEM_CONSTANT(F_SETOWN),
    SYSTEM_CONSTANT(F_SETPIPE_SZ),
    SYSTEM_CONSTANT(F_UNLCK),
    SYSTEM_CONSTANT(F_WRLCK),
    SYSTEM_CONSTANT(LOCK_EX),
    SYSTEM_CONSTANT(LOCK_NB),
    SYSTEM_CONSTANT(LOCK_SH),
    SYSTEM_CONSTANT(LOCK_UN),
    {0},
};

NATIVE_MODULE(fcntl, fcntl_members, NULL);

/* posix: who this process is, which group and session it is in, and how it is scheduled. */
#include "vm/containers/set.h"
#include "vm/system/system.h"

#include <grp.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#define OWN_NUMBER(name)                                                                                     \
    FUNCTION(Posix, name) {                                                                                  \
        return small_int(name());                                                                            \
    }
OWN_NUMBER(getegid)
OWN_NUMBER(geteuid)
OWN_NUMBER(getgid)
OWN_NUMBER(getpgrp)
OWN_NUMBER(getpid)
OWN_NUMBER(getppid)
OWN_NUMBER(getuid)

#define ID_SETTER(name, kind)                                                                                \
    FUNCTION(Posix, name, POSITIONAL(VALUE, kind)) {                                                         \
        int64_t id;                                                                                          \
        return system_read_id(args[0].value, kind, &id) ? system_none(name(id), ABSENT) : RAISED;            \
    }
ID_SETTER(setegid, "gid")
ID_SETTER(seteuid, "uid")
ID_SETTER(setgid, "gid")
ID_SETTER(setuid, "uid")

static Value set_pair(int (*set)(id_t, id_t), const char *kind, const Argument *args) {
    int64_t real, effective;
    if (!system_read_id(args[0].value, kind, &real) || !system_read_id(args[1].value, kind, &effective))
        return RAISED;
    return system_none(set(real, effective), ABSENT);
}

FUNCTION(Posix, setregid, POSITIONAL(VALUE, "rgid"), POSITIONAL(VALUE, "egid")) {
    return set_pair(setregid, "gid", args);
}

FUNCTION(Posix, setreuid, POSITIONAL(VALUE, "ruid"), POSITIONAL(VALUE, "euid")) {
    return set_pair(setreuid, "uid", args);
}

FUNCTION(Posix, getgroups) {
    SCOPED_BUFFER(room);
    int count = getgroups(0, NULL);
    gid_t *groups = (gid_t *)buffer_reserve(&room, count * sizeof *groups);
    if ((count = getgroups(count, groups)) < 0)
        return raise_os_error(ABSENT);
    Value list = list_new();
    for (int i = 0; i < count; i++)
        list_append(list, small_int(groups[i]));
    return list;
}

FUNCTION(Posix, setgroups, POSITIONAL(VALUE, "groups")) {
    SCOPED_BUFFER(groups);
    if (!system_read_groups(args[0].value, &groups))
        return RAISED;
    return system_none(setgroups(groups.length / sizeof(gid_t), (const gid_t *)groups.bytes), ABSENT);
}

FUNCTION(Posix, getlogin) {
    const char *name = getlogin();
    return name ? system_text(name) : raise_os_error(ABSENT);
}

FUNCTION(Posix, getsid, POSITIONAL(INDEX, "pid")) {
    return system_number(getsid((pid_t)args[0].index), ABSENT);
}

FUNCTION(Posix, setsid) {
    return system_none(setsid(), ABSENT);
}

FUNCTION(Posix, getpgid, NAMED(INDEX, "pid")) {
    return system_number(getpgid((pid_t)args[0].index), ABSENT);
}

FUNCTION(Posix, setpgid, POSITIONAL(INDEX, "pid"), POSITIONAL(INDEX, "pgrp")) {
    return system_none(setpgid((pid_t)args[0].index, (pid_t)args[1].index), ABSENT);
}

FUNCTION(Posix, setpgrp) {
    return system_none(setpgrp(), ABSENT);
}

/* -1 is a priority too, so only errno tells of a failure. */
static Value priority_result(int priority) {
    return errno ? raise_os_error(ABSENT) : small_int(priority);
}

FUNCTION(Posix, nice, POSITIONAL(INDEX, "increment")) {
    errno = 0;
    return priority_result(nice((int)args[0].index));
}

FUNCTION(Posix, getpriority, NAMED(INDEX, "which"), NAMED(INDEX, "who")) {
    errno = 0;
    return priority_result(getpriority(args[0].index, args[1].index));
}

FUNCTION(Posix, setpriority, NAMED(INDEX, "which"), NAMED(INDEX, "who"), NAMED(INDEX, "priority")) {
    return system_none(setpriority(args[0].index, args[1].index, (int)args[2].index), ABSENT);
}

FUNCTION(Posix, sched_yield) {
    return system_none(UNLOCKED(sched_yield()), ABSENT);
}

FUNCTION(Posix, sched_getaffinity, POSITIONAL(INDEX, "pid")) {
    cpu_set_t allowed;
    if (sched_getaffinity((pid_t)args[0].index, sizeof allowed, &allowed) != 0)
        return raise_os_error(ABSENT);
    Value processors = set_new(&set_type);
    for (int processor = 0; processor < CPU_SETSIZE; processor++) {
        if (CPU_ISSET(processor, &allowed))
            set_add(processors, small_int(processor));
    }
    return processors;
}

FUNCTION(Posix, getloadavg) {
    double load[3];
    if (getloadavg(load, COUNT_OF(load)) != COUNT_OF(load))
        return raise_error(&OSError, "Load averages are unobtainable");
    return TUPLE_TAKING(float_from(load[0]), float_from(load[1]), float_from(load[2]));
}

const Member posix_identity_members[] = {
    NATIVE(Posix, getegid),
    NATIVE(Posix, geteuid),
    NATIVE(Posix, getgid),
    NATIVE(Posix, getgroups),
    NATIVE(Posix, getloadavg),
    NATIVE(Posix, getlogin),
    NATIVE(Posix, getpgid),
    NATIVE(Posix, getpgrp),
    NATIVE(Posix, getpid),
    NATIVE(Posix, getppid),
    NATIVE(Posix, getpriority),
    NATIVE(Posix, getsid),
    NATIVE(Posix, getuid),
    NATIVE(Posix, nice),
    NATIVE(Posix, sched_getaffinity),
    NATIVE(Posix, sched_yield),
    NATIVE(Posix, setegid),
    NATIVE(Posix, seteuid),
    NATIVE(Posix, setgid),
    NATIVE(Posix, setgroups),
    NATIVE(Posix, setpgid),
    NATIVE(Posix, setpgrp),
    NATIVE(Posix, setpriority),
    NATIVE(Posix, setregid),
    NATIVE(Posix, setreuid),
    NATIVE(Posix, setsid),
    NATIVE(Posix, setuid),
    SYSTEM_CONSTANT(PRIO_PGRP),
    SYSTEM_CONSTANT(PRIO_PROCESS),
    SYSTEM_CONSTANT(PRIO_USER),
    {0},
};

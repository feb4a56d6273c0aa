/* select: waiting for descriptors, through select, poll and epoll. */
#include "vm/load/module.h"
#include "vm/modules/time.h"
#include "vm/system/system.h"

#include <limits.h>
#include <poll.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { MILLISECONDS_PER_SECOND = 1000, NANOSECONDS_PER_MILLISECOND = 1000000 };

/* The timeout is None or a number of units, of which a second has `per_second`. */
static bool read_timeout(Value given, int64_t per_second, int64_t *timeout) {
    *timeout = -1;
    if (given == NONE)
        return true;
    if (!is_float(given) && !has_index(given))
        return fail_with(&TypeError, "timeout must be a float or None");
    if (!time_read_duration(given, timeout))
        return false;
    *timeout = *timeout < 0 ? -1 : *timeout / per_second;
    return true;
}

static int wait_for(Buffer *requests, int64_t timeout) {
    Deadline deadline = deadline_after(timeout);
    return BLOCKING(ppoll((struct pollfd *)requests->bytes, requests->length / sizeof(struct pollfd),
                          deadline_left(deadline, &(struct timespec){0}), NULL));
}

static void add_request(Buffer *requests, int descriptor, short events) {
    buffer_append(requests,
                  (Text){(const char *)&(struct pollfd){descriptor, events, 0}, sizeof(struct pollfd)});
}

/* Adds the descriptors of `files`, an iterable, and gives its items. */
static Value add_requests(Buffer *requests, Value files, short events) {
    OWNED Value items = tuple_from_iterable(files);
    for (ptrdiff_t i = 0; items != RAISED && i < tuple_length(items); i++) {
        int descriptor;
        if (!system_read_descriptor(tuple_items(items)[i], &descriptor))
            return RAISED;
        add_request(requests, descriptor, events);
    }
    return value_move(&items);
}

/* It is built on poll, which has no limit on a descriptor's number. */
FUNCTION(Select, select, POSITIONAL(VALUE, "rlist"), POSITIONAL(VALUE, "wlist"), POSITIONAL(VALUE, "xlist"),
         POSITIONAL_OR(VALUE, "timeout", NONE)) {
    static const short wanted[] = {POLLIN, POLLOUT, POLLPRI};
    static const short accepted[] = {POLLIN | POLLHUP | POLLERR, POLLOUT | POLLERR, POLLPRI};
    int64_t timeout;
    if (!read_timeout(args[3].value, 1, &timeout))
        return RAISED;
    if (timeout < 0 && args[3].value != NONE)
        return raise_error(&ValueError, "timeout must be non-negative");
    SCOPED_BUFFER(requests);
    OWNED Value groups = tuple_new(COUNT_OF(wanted));
    for (size_t kind = 0; kind < COUNT_OF(wanted); kind++) {
        if ((tuple_items(groups)[kind] = add_requests(&requests, args[kind].value, wanted[kind])) == RAISED)
            return RAISED;
    }
    if (wait_for(&requests, timeout) < 0)
        return system_failure(ABSENT);
    const struct pollfd *request = (const struct pollfd *)requests.bytes;
    OWNED Value ready = TUPLE_TAKING(list_new(), list_new(), list_new());
    for (size_t kind = 0; kind < COUNT_OF(wanted); kind++) {
        Value files = tuple_items(groups)[kind];
        for (ptrdiff_t i = 0; i < tuple_length(files); i++, request++) {
            errno = EBADF;
            if (request->revents & POLLNVAL)
                return raise_os_error(ABSENT);
            if (request->revents & accepted[kind])
                list_append(tuple_items(ready)[kind], tuple_items(files)[i]);
        }
    }
    return value_move(&ready);
}

typedef struct {
    Object object;
    Value events; /* by descriptor */
    bool is_waiting;
} Poll;

static Value watch(Poll *poll, const Argument *args, bool must_be_known) {
    int descriptor;
    if (!system_read_descriptor(args[0].value, &descriptor))
        return RAISED;
    if (args[1].index < 0)
        return raise_error(&ValueError, "value must be positive");
    if (args[1].index > USHRT_MAX)
        return raise_error(&OverflowError, "Python int too large for C unsigned short");
    errno = ENOENT;
    if (must_be_known && !dict_lookup(poll->events, small_int(descriptor)))
        return raise_os_error(ABSENT);
    return none_or_raised(dict_store(poll->events, small_int(descriptor), small_int(args[1].index)));
}

METHOD(Poll, register, POSITIONAL(VALUE, "fd"),
       POSITIONAL_OR(INDEX, "eventmask", POLLIN | POLLPRI | POLLOUT)) {
    return watch(self, args, false);
}

METHOD(Poll, modify, POSITIONAL(VALUE, "fd"), POSITIONAL(INDEX, "eventmask")) {
    return watch(self, args, true);
}

METHOD(Poll, unregister, POSITIONAL(VALUE, "fd")) {
    int descriptor;
    return none_or_raised(system_read_descriptor(args[0].value, &descriptor) &&
                          item_set(self->events, small_int(descriptor), ABSENT));
}

METHOD(Poll, poll, POSITIONAL_OR(VALUE, "timeout", NONE)) {
    int64_t timeout;
    if (!read_timeout(args[0].value, MILLISECONDS_PER_SECOND, &timeout))
        return RAISED;
    if (self->is_waiting)
        return raise_error(&RuntimeError, "concurrent poll() invocation");
    SCOPED_BUFFER(requests);
    const DictEntry *entry;
    for (size_t position = 0; (entry = dict_next(self->events, &position));)
        add_request(&requests, (int)small_int_value(entry->key), (short)small_int_value(entry->value));
    self->is_waiting = true;
    int count = wait_for(&requests, timeout);
    self->is_waiting = false;
    if (count < 0)
        return system_failure(ABSENT);
    Value ready = list_new();
    for (const struct pollfd *request = (const struct pollfd *)requests.bytes; count; request++) {
        if (request->revents && count--)
            list_append_taking(ready,
                               TUPLE_OF(small_int(request->fd), small_int((uint16_t)request->revents)));
    }
    return ready;
}

static const Member poll_members[] = {
    NATIVE(Poll, modify), NATIVE(Poll, poll), NATIVE(Poll, register), NATIVE(Poll, unregister), {0},
};

BUILTIN_TYPE(poll_type, "select.poll", .size = sizeof(Poll), .references = REFERENCES(Poll, events, events),
             .members = poll_members);

FUNCTION(Select, poll) {
    Poll *poll = object_new(&poll_type);
    poll->events = dict_new();
    return value_of(poll);
}

typedef struct {
    Object object;
    int descriptor; /* -1 once closed */
} Epoll;

static Value epoll_new(Type *type, int descriptor) {
    if (descriptor < 0)
        return raise_os_error(ABSENT);
    Epoll *epoll = object_new(type);
    epoll->descriptor = descriptor;
    return value_of(epoll);
}

CONSTRUCTOR(Epoll, "epoll", NAMED_OR(INDEX, "sizehint", -1), NAMED_OR(INDEX, "flags", 0)) {
    if (args[0].index <= 0 && args[0].index != -1)
        return raise_error(&ValueError, "negative sizehint");
    if (args[1].index && args[1].index != EPOLL_CLOEXEC)
        return raise_error(&OSError, "invalid flags");
    return epoll_new(type, epoll_create1(EPOLL_CLOEXEC));
}

CLASS_METHOD(Epoll, fromfd, POSITIONAL(INDEX, "fd")) {
    errno = EBADF;
    return epoll_new(type, (int)args[0].index);
}

static bool check_open(const Epoll *epoll) {
    return epoll->descriptor >= 0 || fail_with(&ValueError, "I/O operation on closed epoll object");
}

static void epoll_clear(Value self) {
    if (AS(Epoll, self)->descriptor >= 0)
        close(AS(Epoll, self)->descriptor);
    AS(Epoll, self)->descriptor = -1;
}

METHOD(Epoll, close, REST("exception")) {
    epoll_clear(value_of(self));
    return NONE;
}

METHOD(Epoll, __enter__) {
    return check_open(self) ? retain_object(self) : RAISED;
}

METHOD(Epoll, fileno) {
    return check_open(self) ? small_int(self->descriptor) : RAISED;
}

static Value control(const Epoll *epoll, int operation, Value file, ptrdiff_t events) {
    struct epoll_event event = {.events = events};
    int descriptor;
    if (!system_read_descriptor(file, &descriptor) || !check_open(epoll))
        return RAISED;
    event.data.fd = descriptor;
    return system_none(epoll_ctl(epoll->descriptor, operation, descriptor, &event), ABSENT);
}

METHOD(Epoll, register, NAMED(VALUE, "fd"), NAMED_OR(INDEX, "eventmask", EPOLLIN | EPOLLPRI | EPOLLOUT)) {
    return control(self, EPOLL_CTL_ADD, args[0].value, args[1].index);
}

METHOD(Epoll, modify, NAMED(VALUE, "fd"), NAMED(INDEX, "eventmask")) {
    return control(self, EPOLL_CTL_MOD, args[0].value, args[1].index);
}

METHOD(Epoll, unregister, NAMED(VALUE, "fd")) {
    return control(self, EPOLL_CTL_DEL, args[0].value, 0);
}

/* Rounded up, so that the wait never ends early. */
static int milliseconds_left(Deadline deadline) {
    struct timespec left;
    if (!deadline_left(deadline, &left))
        return -1;
    return (int)MIN(INT_MAX, left.tv_sec * MILLISECONDS_PER_SECOND +
                                 howmany(left.tv_nsec, NANOSECONDS_PER_MILLISECOND));
}

METHOD(Epoll, poll, NAMED_OR(VALUE, "timeout", NONE), NAMED_OR(INDEX, "maxevents", -1)) {
    int64_t timeout;
    if (!read_timeout(args[0].value, 1, &timeout) || !check_open(self))
        return RAISED;
    if (args[1].index < 1 && args[1].index != -1)
        return raise_error(&ValueError, "maxevents must be greater than 0, got %zd", args[1].index);
    /* Events beyond these are left for the next call. */
    struct epoll_event events[FD_SETSIZE];
    int room = (int)MIN((size_t)args[1].index, COUNT_OF(events)), descriptor = self->descriptor;
    Deadline deadline = deadline_after(timeout);
    int count = BLOCKING(epoll_wait(descriptor, events, room, milliseconds_left(deadline)));
    if (count < 0)
        return system_failure(ABSENT);
    Value ready = list_new();
    for (int i = 0; i < count; i++)
        list_append_taking(ready, TUPLE_OF(small_int(events[i].data.fd), small_int(events[i].events)));
    return ready;
}

static Value get_closed(Value self) {
    return bool_from(AS(Epoll, self)->descriptor < 0);
}

static const Member epoll_members[] = {
    NATIVE(Epoll, __enter__),
    NATIVE_AS("__exit__", Epoll, close),
    NATIVE(Epoll, close),
    NATIVE(Epoll, fileno),
    NATIVE(Epoll, fromfd),
    NATIVE(Epoll, modify),
    NATIVE(Epoll, poll),
    NATIVE(Epoll, register),
    NATIVE(Epoll, unregister),
    COMPUTED("closed", get_closed, NULL),
    {0},
};

BUILTIN_TYPE(epoll_type, "select.epoll", .size = sizeof(Epoll), .clear = epoll_clear,
             .members = epoll_members, .slots = {.construct = Epoll_construct});

static const Member select_members[] = {
    NATIVE(Select, poll),
    NATIVE(Select, select),
    TYPE_MEMBER("epoll", epoll_type),
    TYPE_MEMBER("error", OSError),
    SYSTEM_CONSTANT(EPOLLERR),
    SYSTEM_CONSTANT(EPOLLET),
    SYSTEM_CONSTANT(EPOLLEXCLUSIVE),
    SYSTEM_CONSTANT(EPOLLHUP),
    SYSTEM_CONSTANT(EPOLLIN),
    SYSTEM_CONSTANT(EPOLLONESHOT),
    SYSTEM_CONSTANT(EPOLLOUT),
    SYSTEM_CONSTANT(EPOLLPRI),
    SYSTEM_CONSTANT(EPOLLRDHUP),
    SYSTEM_CONSTANT(EPOLL_CLOEXEC),
    SYSTEM_CONSTANT(PIPE_BUF),
    SYSTEM_CONSTANT(POLLERR),
    SYSTEM_CONSTANT(POLLHUP),
    SYSTEM_CONSTANT(POLLIN),
    SYSTEM_CONSTANT(POLLNVAL),
    SYSTEM_CONSTANT(POLLOUT),
    SYSTEM_CONSTANT(POLLPRI),
    SYSTEM_CONSTANT(POLLRDHUP),
    {0},
};

NATIVE_MODULE(select, select_members, NULL);

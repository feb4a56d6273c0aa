/* The socket type. One that has a timeout is non-blocking to the system, and waits in poll. */
#include "vm/socket/socket.h"

#include "vm/buffers/export.h"
#include "vm/modules/time.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { NO_TIMEOUT = -1, CLOSED = -1, DEFAULT_BACKLOG = 128 };

typedef struct {
    Object object;
    int descriptor, family, type, protocol;
    int64_t timeout; /* in nanoseconds */
} Socket;

static int64_t default_timeout = NO_TIMEOUT;

/* False with something raised, or with errno set. */
static bool await(const Socket *socket, short event, Deadline deadline) {
    struct pollfd request = {socket->descriptor, event, 0};
    int count = BLOCKING(ppoll(&request, 1, deadline_left(deadline, &(struct timespec){0}), NULL));
    return count > 0 || (count == 0 && fail_with(&TimeoutError, "timed out"));
}

/* Evaluates a call as BLOCKING does, and again whenever the socket becomes ready, until the deadline. */
#define WHEN_READY(socket, event, deadline, call)                                                            \
    ({                                                                                                       \
        ssize_t count_;                                                                                      \
        do                                                                                                   \
            count_ = BLOCKING(call);                                                                         \
        while (count_ < 0 && errno == EAGAIN && !vm.raised && (socket)->timeout > 0 &&                       \
               await(socket, event, deadline));                                                              \
        count_;                                                                                              \
    })

static bool apply_timeout(Socket *socket, int64_t timeout) {
    socket->timeout = timeout;
    return system_none(ioctl(socket->descriptor, FIONBIO, &(int){timeout != NO_TIMEOUT}), ABSENT) != RAISED;
}

static bool adopt(Socket *socket, int descriptor, int family, int type, int protocol) {
    *socket = (Socket){socket->object, descriptor,
                       family,         type & ~(SOCK_NONBLOCK | SOCK_CLOEXEC),
                       protocol,       type & SOCK_NONBLOCK ? 0 : NO_TIMEOUT};
    return !socket->timeout || default_timeout == NO_TIMEOUT || apply_timeout(socket, default_timeout);
}

static Value socket_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    Socket *socket = object_new(AS(Type, type));
    socket->descriptor = CLOSED;
    socket->timeout = NO_TIMEOUT;
    return value_of(socket);
}

static int get_option(int descriptor, int level, int option, int *value) {
    return getsockopt(descriptor, level, option, value, &(socklen_t){sizeof *value});
}

static bool adopt_existing(Socket *socket, Value given, const Argument *args) {
    static const int options[] = {SO_DOMAIN, SO_TYPE, SO_PROTOCOL};
    int descriptor, traits[COUNT_OF(options)];
    if (!system_read_int(given, &descriptor))
        return false;
    if (descriptor < 0)
        return fail_with(&ValueError, "negative file descriptor");
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (system_none(get_option(descriptor, SOL_SOCKET, options[i], &traits[i]), ABSENT) == RAISED)
            return false;
        traits[i] = args[i].index == -1 ? traits[i] : (int)args[i].index;
    }
    return adopt(socket, descriptor, traits[0], traits[1], traits[2]);
}

INITIALIZER(Socket, "socket", NAMED_OR(INDEX, "family", -1), NAMED_OR(INDEX, "type", -1),
            NAMED_OR(INDEX, "proto", -1), NAMED_OR(VALUE, "fileno", NONE)) {
    if (args[3].value != NONE)
        return none_or_raised(adopt_existing(self, args[3].value, args));
    int family = args[0].index == -1 ? AF_INET : (int)args[0].index;
    int type = args[1].index == -1 ? SOCK_STREAM : (int)args[1].index;
    int protocol = args[2].index == -1 ? 0 : (int)args[2].index;
    int descriptor = socket(family, type | SOCK_CLOEXEC, protocol);
    return descriptor < 0 ? raise_os_error(ABSENT)
                          : none_or_raised(adopt(self, descriptor, family, type, protocol));
}

static int detach(Socket *socket) {
    int descriptor = socket->descriptor;
    socket->descriptor = CLOSED;
    return descriptor;
}

/* That the peer has gone is no news to one who closes. */
static Value close_descriptor(int descriptor) {
    return UNLOCKED(close(descriptor)) == 0 || errno == ECONNRESET ? NONE : raise_os_error(ABSENT);
}

static void socket_finalize(Value self) {
    if (AS(Socket, self)->descriptor == CLOSED)
        return;
    error_warn_of_resource(self, "unclosed %R", self);
    close(detach(AS(Socket, self)));
}

METHOD(Socket, close) {
    return self->descriptor == CLOSED ? NONE : close_descriptor(detach(self));
}

METHOD(Socket, detach) {
    return small_int(detach(self));
}

METHOD(Socket, fileno) {
    return small_int(self->descriptor);
}

METHOD(Socket, bind, POSITIONAL(VALUE, "address")) {
    Address address;
    return address_read(&address, self->family, args[0].value, "bind")
               ? system_none(bind(self->descriptor, &address.any, address.size), ABSENT)
               : RAISED;
}

METHOD(Socket, listen, POSITIONAL_OR(INDEX, "backlog", DEFAULT_BACKLOG)) {
    return system_none(listen(self->descriptor, (int)MIN(MAX(args[0].index, 0), INT32_MAX)), ABSENT);
}

METHOD(Socket, _accept) {
    Address peer = EMPTY_ADDRESS;
    Deadline deadline = deadline_after(self->timeout);
    ssize_t descriptor =
        WHEN_READY(self, POLLIN, deadline, accept4(self->descriptor, &peer.any, &peer.size, SOCK_CLOEXEC));
    return descriptor < 0 ? system_failure(ABSENT)
                          : TUPLE_TAKING(small_int(descriptor), address_value(&peer));
}

/* Gives 0 or an errno, which means nothing if something is raised. */
static int connect_to(const Socket *socket, Value target, const char *caller) {
    Address address;
    if (!address_read(&address, socket->family, target, caller) ||
        UNLOCKED(connect(socket->descriptor, &address.any, address.size)) == 0)
        return 0;
    /* After a signal the connection is still being made, as it is for a socket that does not block. */
    int outcome = errno;
    bool goes_on = outcome == EINTR ? pending_work_run() && socket->timeout
                                    : outcome == EINPROGRESS && socket->timeout > 0;
    if (goes_on && (!await(socket, POLLOUT, deadline_after(socket->timeout)) ||
                    get_option(socket->descriptor, SOL_SOCKET, SO_ERROR, &outcome) != 0))
        return errno;
    return outcome;
}

METHOD(Socket, connect, POSITIONAL(VALUE, "address")) {
    errno = connect_to(self, args[0].value, "connect");
    return errno || vm.raised ? system_failure(ABSENT) : NONE;
}

METHOD(Socket, connect_ex, POSITIONAL(VALUE, "address")) {
    int outcome = connect_to(self, args[0].value, "connect_ex");
    return !vm.raised ? small_int(outcome) : error_catch(&TimeoutError) ? small_int(EAGAIN) : RAISED;
}

METHOD(Socket, shutdown, POSITIONAL(INDEX, "how")) {
    return system_none(shutdown(self->descriptor, (int)args[0].index), ABSENT);
}

METHOD(Socket, getsockname) {
    Address own = EMPTY_ADDRESS;
    return getsockname(self->descriptor, &own.any, &own.size) == 0 ? address_value(&own)
                                                                   : raise_os_error(ABSENT);
}

METHOD(Socket, getpeername) {
    Address peer = EMPTY_ADDRESS;
    return getpeername(self->descriptor, &peer.any, &peer.size) == 0 ? address_value(&peer)
                                                                     : raise_os_error(ABSENT);
}

METHOD(Socket, getsockopt, POSITIONAL(INDEX, "level"), POSITIONAL(INDEX, "option"),
       POSITIONAL_OR(INDEX, "buflen", 0)) {
    union {
        int number;
        char bytes[1024];
    } value = {0};
    if ((size_t)args[2].index > sizeof value)
        return raise_error(&OSError, "getsockopt buflen out of range");
    socklen_t size = args[2].index ? (socklen_t)args[2].index : sizeof value.number;
    if (getsockopt(self->descriptor, (int)args[0].index, (int)args[1].index, &value, &size) != 0)
        return raise_os_error(ABSENT);
    return args[2].index ? bytes_from_text((Text){value.bytes, size}) : small_int(value.number);
}

METHOD(Socket, setsockopt, POSITIONAL(INDEX, "level"), POSITIONAL(INDEX, "option"),
       POSITIONAL(VALUE, "value"), POSITIONAL_OR(INDEX, "optlen", 0)) {
    Value given = args[2].value;
    int number;
    ByteView value = given == NONE ? (ByteView){.length = args[3].index}
                                   : (ByteView){.bytes = (char *)&number, .length = sizeof number};
    if (given != NONE &&
        !(has_index(given) ? system_read_int(given, &number) : value_view_bytes(given, &value)))
        return RAISED;
    return system_none(
        setsockopt(self->descriptor, (int)args[0].index, (int)args[1].index, value.bytes, value.length),
        ABSENT);
}

static ssize_t receive(const Socket *socket, char *room, size_t size, ptrdiff_t flags, Address *sender) {
    Deadline deadline = deadline_after(socket->timeout);
    *sender = EMPTY_ADDRESS;
    return WHEN_READY(socket, POLLIN, deadline,
                      recvfrom(socket->descriptor, room, size, (int)flags, &sender->any, &sender->size));
}

static Value receive_bytes(const Socket *socket, const Argument *args, const char *caller, Address *sender) {
    if (args[0].index < 0)
        return raise_error(&ValueError, "negative buffersize in %s", caller);
    if (!heap_admits(args[0].index, 1))
        return RAISED;
    SCOPED_BUFFER(data);
    char *room = buffer_reserve(&data, args[0].index);
    ssize_t count = receive(socket, room, args[0].index, args[1].index, sender);
    return count < 0 ? system_failure(ABSENT) : bytes_from_text((Text){room, MIN(count, args[0].index)});
}

static Value receive_into(const Socket *socket, const Argument *args, const char *caller, Address *sender) {
    ByteView view;
    if (!export_view_writable(args[0].value, caller, &view))
        return RAISED;
    if (args[1].index < 0)
        return raise_error(&ValueError, "negative buffersize in %s", caller);
    if ((size_t)args[1].index > view.length)
        return raise_error(&ValueError, "buffer too small for requested bytes");
    PINNED ByteView room = view_pin(view);
    return system_number(receive(socket, room.bytes, args[1].index ? (size_t)args[1].index : room.length,
                                 args[2].index, sender),
                         ABSENT);
}

static Value with_sender_taking(Value received, const Address *sender) {
    return received == RAISED ? RAISED : tuple_pair_taking(received, address_value(sender));
}

#define FLAGS POSITIONAL_OR(INDEX, "flags", 0)
#define INTO_PARAMETERS NAMED(VALUE, "buffer"), NAMED_OR(INDEX, "nbytes", 0), NAMED_OR(INDEX, "flags", 0)

METHOD(Socket, recv, POSITIONAL(INDEX, "bufsize"), FLAGS) {
    return receive_bytes(self, args, "recv", &(Address){0});
}

METHOD(Socket, recvfrom, POSITIONAL(INDEX, "bufsize"), FLAGS) {
    Address sender;
    return with_sender_taking(receive_bytes(self, args, "recvfrom", &sender), &sender);
}

METHOD(Socket, recv_into, INTO_PARAMETERS) {
    return receive_into(self, args, "recv_into", &(Address){0});
}

METHOD(Socket, recvfrom_into, INTO_PARAMETERS) {
    Address sender;
    return with_sender_taking(receive_into(self, args, "recvfrom_into", &sender), &sender);
}

/* `target` is NULL for the peer. */
static ssize_t transmit(const Socket *socket, Text data, ptrdiff_t flags, const Address *target,
                        Deadline deadline) {
    return WHEN_READY(socket, POLLOUT, deadline,
                      sendto(socket->descriptor, data.bytes, data.length, (int)flags,
                             target ? &target->any : NULL, target ? target->size : 0));
}

METHOD(Socket, send, POSITIONAL(BYTES, "data"), FLAGS) {
    PINNED ByteView data = view_pin(args[0].bytes);
    return system_number(transmit(self, view_text(data), args[1].index, NULL, deadline_after(self->timeout)),
                         ABSENT);
}

METHOD(Socket, sendall, POSITIONAL(BYTES, "data"), FLAGS) {
    PINNED ByteView data = view_pin(args[0].bytes);
    Deadline deadline = deadline_after(self->timeout);
    Text rest = view_text(data);
    do {
        ssize_t count = transmit(self, rest, args[1].index, NULL, deadline);
        if (count < 0 || !pending_work_run())
            return system_failure(ABSENT);
        rest = (Text){rest.bytes + count, rest.length - count};
    } while (rest.length);
    return NONE;
}

/* The flags, if given, come before the address. */
METHOD(Socket, sendto, POSITIONAL(BYTES, "data"), POSITIONAL(VALUE, "flags"),
       POSITIONAL_OR(VALUE, "address", ABSENT)) {
    PINNED ByteView data = view_pin(args[0].bytes);
    Address target;
    int flags = 0;
    if ((args[2].value && !system_read_int(args[1].value, &flags)) ||
        !address_read(&target, self->family, args[2].value ? args[2].value : args[1].value, "sendto"))
        return RAISED;
    return system_number(transmit(self, view_text(data), flags, &target, deadline_after(self->timeout)),
                         ABSENT);
}

static bool read_timeout(Value given, int64_t *timeout) {
    int64_t duration = NO_TIMEOUT;
    if (given != NONE && (!time_read_duration(given, &duration) ||
                          (duration < 0 && !fail_with(&ValueError, "Timeout value out of range"))))
        return false;
    *timeout = duration;
    return true;
}

static Value timeout_value(int64_t timeout) {
    return timeout == NO_TIMEOUT ? NONE : float_from((double)timeout / NANOSECONDS_PER_SECOND);
}

METHOD(Socket, settimeout, POSITIONAL(VALUE, "timeout")) {
    int64_t timeout;
    return none_or_raised(read_timeout(args[0].value, &timeout) && apply_timeout(self, timeout));
}

METHOD(Socket, gettimeout) {
    return timeout_value(self->timeout);
}

METHOD(Socket, setblocking, POSITIONAL(TRUTH, "flag")) {
    return none_or_raised(apply_timeout(self, args[0].truth ? NO_TIMEOUT : 0));
}

METHOD(Socket, getblocking) {
    return bool_from(self->timeout);
}

static Value get_family(Value self) {
    return small_int(AS(Socket, self)->family);
}

static Value get_type(Value self) {
    return small_int(AS(Socket, self)->type);
}

static Value get_protocol(Value self) {
    return small_int(AS(Socket, self)->protocol);
}

static Value get_timeout(Value self) {
    return timeout_value(AS(Socket, self)->timeout);
}

static Value socket_repr(Value self) {
    const Socket *socket = AS(Socket, self);
    return str_from_format("<socket object, fd=%d, family=%d, type=%d, proto=%d>", socket->descriptor,
                           socket->family, socket->type, socket->protocol);
}

static const Member socket_members[] = {
    NATIVE(Socket, _accept),
    NATIVE(Socket, bind),
    NATIVE(Socket, close),
    NATIVE(Socket, connect),
    NATIVE(Socket, connect_ex),
    NATIVE(Socket, detach),
    NATIVE(Socket, fileno),
    NATIVE(Socket, getblocking),
    NATIVE(Socket, getpeername),
    NATIVE(Socket, getsockname),
    NATIVE(Socket, getsockopt),
    NATIVE(Socket, gettimeout),
    NATIVE(Socket, listen),
    NATIVE(Socket, recv),
    NATIVE(Socket, recv_into),
    NATIVE(Socket, recvfrom),
    NATIVE(Socket, recvfrom_into),
    NATIVE(Socket, send),
    NATIVE(Socket, sendall),
    NATIVE(Socket, sendto),
    NATIVE(Socket, setblocking),
    NATIVE(Socket, setsockopt),
    NATIVE(Socket, settimeout),
    NATIVE(Socket, shutdown),
    COMPUTED("family", get_family, NULL),
    COMPUTED("proto", get_protocol, NULL),
    COMPUTED("timeout", get_timeout, NULL),
    COMPUTED("type", get_type, NULL),
    {0},
};

BUILTIN_TYPE(socket_type, "_socket.socket", .flags = TYPE_SUBCLASSABLE, .size = sizeof(Socket),
             .members = socket_members,
             .slots = {.construct = socket_construct,
                       .initialize = Socket_initialize,
                       .finalize = socket_finalize,
                       .repr = socket_repr});

FUNCTION(Sockets, socketpair, POSITIONAL_OR(INDEX, "family", AF_UNIX),
         POSITIONAL_OR(INDEX, "type", SOCK_STREAM), POSITIONAL_OR(INDEX, "proto", 0)) {
    int family = (int)args[0].index, type = (int)args[1].index, protocol = (int)args[2].index, ends[2];
    if (socketpair(family, type | SOCK_CLOEXEC, protocol, ends) != 0)
        return raise_os_error(ABSENT);
    OWNED Value pair = tuple_new(COUNT_OF(ends));
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        tuple_items(pair)[i] = socket_construct(value_of(&socket_type), NO_ARGUMENTS);
        adopt(AS(Socket, tuple_items(pair)[i]), ends[i], family, type, protocol);
    }
    return vm.raised ? RAISED : value_move(&pair);
}

FUNCTION(Sockets, close, POSITIONAL(INDEX, "fd")) {
    return close_descriptor((int)args[0].index);
}

FUNCTION(Sockets, dup, POSITIONAL(INDEX, "fd")) {
    return system_number(fcntl((int)args[0].index, F_DUPFD_CLOEXEC, 0), ABSENT);
}

FUNCTION(Sockets, getdefaulttimeout) {
    return timeout_value(default_timeout);
}

FUNCTION(Sockets, setdefaulttimeout, POSITIONAL(VALUE, "timeout")) {
    return none_or_raised(read_timeout(args[0].value, &default_timeout));
}

const Member socket_functions[] = {
    NATIVE(Sockets, close),
    NATIVE(Sockets, dup),
    NATIVE(Sockets, getdefaulttimeout),
    NATIVE(Sockets, setdefaulttimeout),
    NATIVE(Sockets, socketpair),
    {0},
};

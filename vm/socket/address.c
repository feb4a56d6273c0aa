/* Between the system's socket addresses and Python's: a path, (host, port) or (host, port, flow, scope). */
#include "vm/socket/socket.h"

#include <arpa/inet.h>

enum { PATH_OFFSET = offsetof(struct sockaddr_un, sun_path), FLOW_LIMIT = 0xfffff };

static bool read_local(Address *address, Value value) {
    OWNED Value encoded = is_str(value) ? str_to_system(value) : retain(value);
    ByteView path;
    if (encoded == RAISED || !value_view_bytes(encoded, &path))
        return false;
    /* A name in the abstract namespace starts with NUL, and none ends it. */
    size_t size = path.length + (path.length && path.bytes[0]);
    if (size > sizeof address->local.sun_path)
        return fail_with(&OSError, "AF_UNIX path too long");
    *address = (Address){.local = {.sun_family = AF_UNIX}, .size = PATH_OFFSET + size};
    memcpy(address->local.sun_path, path.bytes, path.length);
    return true;
}

static bool read_internet(Address *address, int family, Value value, const char *caller) {
    const char *name = family == AF_INET ? "AF_INET" : "AF_INET6";
    if (!is_tuple(value))
        return fail_with(&TypeError, "%s(): %s address must be tuple, not %T", caller, name, value);
    if (tuple_length(value) < 2 || tuple_length(value) > (family == AF_INET ? 2 : 4))
        return fail_with(&TypeError, "%s address must be a %s", name,
                         family == AF_INET ? "pair (host, port)"
                                           : "tuple (host, port[, flowinfo[, scopeid]])");
    enum { PORT = 1, FLOW, SCOPE };
    ptrdiff_t numbers[SCOPE + 1] = {0};
    for (ptrdiff_t i = PORT; i < tuple_length(value); i++) {
        if (!value_to_size(tuple_items(value)[i], NULL, &numbers[i]))
            return false;
    }
    if ((size_t)numbers[PORT] > UINT16_MAX)
        return fail_with(&OverflowError, "%s(): port must be 0-65535.", caller);
    if ((size_t)numbers[FLOW] > FLOW_LIMIT)
        return fail_with(&OverflowError, "%s(): flowinfo must be 0-1048575.", caller);
    if (!socket_resolve(address, family, tuple_items(value)[0]))
        return false;
    if (family == AF_INET) {
        address->version4.sin_port = htons(numbers[PORT]);
    } else {
        address->version6.sin6_port = htons(numbers[PORT]);
        address->version6.sin6_flowinfo = htonl(numbers[FLOW]);
        address->version6.sin6_scope_id = numbers[SCOPE];
    }
    return true;
}

bool address_read(Address *address, int family, Value value, const char *caller) {
    if (family == AF_INET || family == AF_INET6)
        return read_internet(address, family, value, caller);
    return family == AF_UNIX ? read_local(address, value) : fail_with(&OSError, "%s(): bad family", caller);
}

Value address_host(const Address *address) {
    char text[INET6_ADDRSTRLEN];
    int family = address->any.sa_family;
    const void *host =
        family == AF_INET ? (const void *)&address->version4.sin_addr : &address->version6.sin6_addr;
    return system_text(inet_ntop(family, host, text, sizeof text));
}

Value address_value(const Address *address) {
    if (!address->size)
        return NONE;
    switch (address->any.sa_family) {
    case AF_INET:
        return TUPLE_TAKING(address_host(address), small_int(ntohs(address->version4.sin_port)));
    case AF_INET6:
        return TUPLE_TAKING(address_host(address), small_int(ntohs(address->version6.sin6_port)),
                            small_int(ntohl(address->version6.sin6_flowinfo)),
                            small_int(address->version6.sin6_scope_id));
    case AF_UNIX: {
        Text path = {address->local.sun_path, address->size - PATH_OFFSET};
        return path.length && !path.bytes[0]
                   ? bytes_from_text(path)
                   : str_from_system((Text){path.bytes, strnlen(path.bytes, path.length)});
    }
    default:
        return TUPLE_TAKING(small_int(address->any.sa_family),
                            bytes_from_text((Text){address->any.sa_data, sizeof address->any.sa_data}));
    }
}

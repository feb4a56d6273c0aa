/* _socket: the names of hosts, services and protocols, and addresses as text. */
#include "vm/load/module.h"
#include "vm/socket/socket.h"

#include <arpa/inet.h>
#include <limits.h>
#include <unistd.h>

static Type *lookup_error, *host_error;

void socket_add_name_errors(Value module) {
    module_add_error(module, &lookup_error, "socket.gaierror", &OSError);
    module_add_error(module, &host_error, "socket.herror", &OSError);
}

static Value raise_numbered(Type *type, int number, const char *message) {
    OWNED Value text = system_text(message);
    OWNED Value error = call_value(value_of(type), ARGUMENTS(small_int(number), text));
    return error == RAISED ? RAISED : raise_exception(error);
}

/* Takes what getaddrinfo or getnameinfo returned. */
static bool check_lookup(int outcome) {
    if (outcome == EAI_SYSTEM)
        raise_os_error(ABSENT);
    else if (outcome)
        raise_numbered(lookup_error, outcome, gai_strerror(outcome));
    return !outcome;
}

static Value encode_host(Value host) {
    if (!is_str(host) && !is_bytes(host) && !is_bytearray(host))
        return raise_error(&TypeError, "str, bytes or bytearray expected, not %T", host);
    OWNED Value encoded = !is_str(host) ? bytes_from_object(host)
                                        : str_encode(host, str_is_ascii(AS(Str, host)) ? NULL : "idna", NULL);
    if (encoded != RAISED && strlen(bytes_text(encoded).bytes) != bytes_text(encoded).length)
        return raise_error(&TypeError, "host name must not contain null character");
    return value_move(&encoded);
}

static void free_answers(struct addrinfo **answers) {
    if (*answers)
        freeaddrinfo(*answers);
}

#define SCOPED_ANSWERS(name) __attribute__((cleanup(free_answers))) struct addrinfo *name = NULL

static Address address_in(const struct addrinfo *answer) {
    Address address = {.size = answer->ai_addrlen};
    memcpy(&address.storage, answer->ai_addr, answer->ai_addrlen);
    return address;
}

static bool look_up_host(Value host, struct addrinfo hints, struct addrinfo **answers) {
    OWNED Value encoded = encode_host(host);
    if (encoded == RAISED)
        return false;
    const char *name = bytes_text(encoded).bytes;
    name = strcmp(name, "<broadcast>") == 0 ? "255.255.255.255" : *name ? name : NULL;
    hints.ai_flags |= AI_PASSIVE;
    hints.ai_socktype = SOCK_STREAM;
    return check_lookup(UNLOCKED(getaddrinfo(name, "0", &hints, answers)));
}

bool socket_resolve(Address *address, int family, Value host) {
    SCOPED_ANSWERS(answers);
    if (!look_up_host(host, (struct addrinfo){.ai_family = family}, &answers))
        return false;
    *address = address_in(answers);
    return true;
}

static Value encode_service(Value port) {
    if (is_str(port) || is_bytes(port))
        return encode_host(port);
    OWNED Value number =
        has_index(port) ? value_to_index(port) : raise_error(&OSError, "Int or String expected");
    OWNED Value text = number == RAISED ? RAISED : value_str(number);
    return text == RAISED ? RAISED : encode_host(text);
}

FUNCTION(Socket, getaddrinfo, NAMED(VALUE, "host"), NAMED(VALUE, "port"),
         NAMED_OR(INDEX, "family", AF_UNSPEC), NAMED_OR(INDEX, "type", 0), NAMED_OR(INDEX, "proto", 0),
         NAMED_OR(INDEX, "flags", 0)) {
    OWNED Value host = args[0].value == NONE ? ABSENT : encode_host(args[0].value);
    OWNED Value service = host == RAISED || args[1].value == NONE ? ABSENT : encode_service(args[1].value);
    if (host == RAISED || service == RAISED)
        return RAISED;
    struct addrinfo hints = {.ai_family = (int)args[2].index,
                             .ai_socktype = (int)args[3].index,
                             .ai_protocol = (int)args[4].index,
                             .ai_flags = (int)args[5].index};
    const char *name = host ? bytes_text(host).bytes : NULL,
               *port = service ? bytes_text(service).bytes : NULL;
    SCOPED_ANSWERS(answers);
    if (!check_lookup(UNLOCKED(getaddrinfo(name, port, &hints, &answers))))
        return RAISED;
    Value rows = list_new();
    for (const struct addrinfo *answer = answers; answer; answer = answer->ai_next) {
        Address address = address_in(answer);
        list_append_taking(rows, TUPLE_TAKING(small_int(answer->ai_family), small_int(answer->ai_socktype),
                                              small_int(answer->ai_protocol),
                                              system_text(answer->ai_canonname ? answer->ai_canonname : ""),
                                              address_value(&address)));
    }
    return rows;
}

FUNCTION(Socket, getnameinfo, POSITIONAL(VALUE, "sockaddr"), POSITIONAL(INDEX, "flags")) {
    Value given = args[0].value;
    if (!is_tuple(given) || !tuple_length(given) || !is_str(tuple_items(given)[0]))
        return raise_error(&TypeError, "getnameinfo(): illegal sockaddr argument");
    SCOPED_ANSWERS(answers);
    Address address;
    char host[NI_MAXHOST], service[NI_MAXSERV];
    if (!look_up_host(tuple_items(given)[0], (struct addrinfo){.ai_flags = AI_NUMERICHOST}, &answers) ||
        !address_read(&address, answers->ai_family, given, "getnameinfo") ||
        !check_lookup(UNLOCKED(getnameinfo(&address.any, address.size, host, sizeof host, service,
                                           sizeof service, (int)args[1].index))))
        return RAISED;
    return TUPLE_TAKING(system_text(host), system_text(service));
}

FUNCTION(Socket, gethostname) {
    char name[HOST_NAME_MAX + 1];
    return gethostname(name, sizeof name) == 0 ? system_text(name) : raise_os_error(ABSENT);
}

FUNCTION(Socket, gethostbyname, POSITIONAL(VALUE, "host")) {
    Address address;
    return socket_resolve(&address, AF_INET, args[0].value) ? address_host(&address) : RAISED;
}

static Value describe_host(const struct hostent *host) {
    if (!host)
        return raise_numbered(host_error, h_errno, hstrerror(h_errno));
    Value aliases = list_new(), addresses = list_new();
    char text[INET6_ADDRSTRLEN];
    for (char **alias = host->h_aliases; *alias; alias++)
        list_append_taking(aliases, system_text(*alias));
    for (char **packed = host->h_addr_list; *packed; packed++)
        list_append_taking(addresses, system_text(inet_ntop(host->h_addrtype, *packed, text, sizeof text)));
    return TUPLE_TAKING(system_text(host->h_name), aliases, addresses);
}

/* The next two keep the global lock, which guards the C library's static result. */
FUNCTION(Socket, gethostbyname_ex, POSITIONAL(VALUE, "host")) {
    Address address;
    OWNED Value name = socket_resolve(&address, AF_INET, args[0].value) ? encode_host(args[0].value) : RAISED;
    return name == RAISED ? RAISED : describe_host(gethostbyname(bytes_text(name).bytes));
}

FUNCTION(Socket, gethostbyaddr, POSITIONAL(VALUE, "host")) {
    Address address;
    if (!socket_resolve(&address, AF_UNSPEC, args[0].value))
        return RAISED;
    return describe_host(address.any.sa_family == AF_INET
                             ? gethostbyaddr(&address.version4.sin_addr, sizeof(struct in_addr), AF_INET)
                             : gethostbyaddr(&address.version6.sin6_addr, sizeof(struct in6_addr), AF_INET6));
}

static const char *optional_chars(Value str) {
    return str ? str_chars(str) : NULL;
}

FUNCTION(Socket, getservbyname, POSITIONAL(STR, "name"), POSITIONAL_OR(STR, "protocol", ABSENT)) {
    const struct servent *service = getservbyname(str_chars(args[0].value), optional_chars(args[1].value));
    return service ? small_int(ntohs(service->s_port)) : raise_error(&OSError, "service/proto not found");
}

FUNCTION(Socket, getservbyport, POSITIONAL(INDEX, "port"), POSITIONAL_OR(STR, "protocol", ABSENT)) {
    if ((size_t)args[0].index > UINT16_MAX)
        return raise_error(&OverflowError, "getservbyport: port must be 0-65535.");
    const struct servent *service = getservbyport(htons(args[0].index), optional_chars(args[1].value));
    return service ? system_text(service->s_name) : raise_error(&OSError, "port/proto not found");
}

FUNCTION(Socket, getprotobyname, POSITIONAL(STR, "name")) {
    const struct protoent *protocol = getprotobyname(str_chars(args[0].value));
    return protocol ? small_int(protocol->p_proto) : raise_error(&OSError, "protocol not found");
}

static size_t packed_size(ptrdiff_t family) {
    return family == AF_INET ? sizeof(struct in_addr) : sizeof(struct in6_addr);
}

FUNCTION(Socket, inet_pton, POSITIONAL(INDEX, "af"), POSITIONAL(STR, "ip")) {
    char packed[sizeof(struct in6_addr)];
    const char *text = str_to_c_string(args[1].value);
    int outcome = text ? inet_pton((int)args[0].index, text, packed) : -1;
    if (outcome <= 0)
        return outcome ? system_failure(ABSENT)
                       : raise_error(&OSError, "illegal IP address string passed to inet_pton");
    return bytes_from_text((Text){packed, packed_size(args[0].index)});
}

FUNCTION(Socket, inet_ntop, POSITIONAL(INDEX, "af"), POSITIONAL(BYTES, "packed_ip")) {
    char text[INET6_ADDRSTRLEN];
    if (args[0].index != AF_INET && args[0].index != AF_INET6)
        return raise_error(&ValueError, "unknown address family %zd", args[0].index);
    if (args[1].bytes.length != packed_size(args[0].index))
        return raise_error(&ValueError, "invalid length of packed IP address string");
    return system_text(inet_ntop((int)args[0].index, args[1].bytes.bytes, text, sizeof text));
}

FUNCTION(Socket, inet_aton, POSITIONAL(STR, "ip_addr")) {
    struct in_addr packed;
    const char *text = str_to_c_string(args[0].value);
    if (text && inet_aton(text, &packed))
        return bytes_from_text((Text){(const char *)&packed, sizeof packed});
    return text ? raise_error(&OSError, "illegal IP address string passed to inet_aton") : RAISED;
}

FUNCTION(Socket, inet_ntoa, POSITIONAL(BYTES, "packed_ip")) {
    char text[INET_ADDRSTRLEN];
    if (args[0].bytes.length != packed_size(AF_INET))
        return raise_error(&OSError, "packed IP wrong length");
    return system_text(inet_ntop(AF_INET, args[0].bytes.bytes, text, sizeof text));
}

FUNCTION(Socket, htons, POSITIONAL(INDEX, "x")) {
    return (size_t)args[0].index <= UINT16_MAX
               ? small_int(htons(args[0].index))
               : raise_error(&OverflowError, "int does not fit 16 unsigned bits");
}

FUNCTION(Socket, htonl, POSITIONAL(INDEX, "x")) {
    return (size_t)args[0].index <= UINT32_MAX
               ? small_int(htonl(args[0].index))
               : raise_error(&OverflowError, "int does not fit 32 unsigned bits");
}

const Member socket_name_members[] = {
    NATIVE(Socket, getaddrinfo),
    NATIVE(Socket, gethostbyaddr),
    NATIVE(Socket, gethostbyname),
    NATIVE(Socket, gethostbyname_ex),
    NATIVE(Socket, gethostname),
    NATIVE(Socket, getnameinfo),
    NATIVE(Socket, getprotobyname),
    NATIVE(Socket, getservbyname),
    NATIVE(Socket, getservbyport),
    NATIVE(Socket, htonl),
    NATIVE(Socket, htons),
    NATIVE(Socket, inet_aton),
    NATIVE(Socket, inet_ntoa),
    NATIVE(Socket, inet_ntop),
    NATIVE(Socket, inet_pton),
    NATIVE_AS("ntohl", Socket, htonl),
    NATIVE_AS("ntohs", Socket, htons),
    {0},
};

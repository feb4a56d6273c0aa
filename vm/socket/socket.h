/* _socket, for Unix-domain and Internet sockets. */
#pragma once

#include "vm/system/system.h"

#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

typedef struct {
    union {
        struct sockaddr any;
        struct sockaddr_un local;
        struct sockaddr_in version4;
        struct sockaddr_in6 version6;
        struct sockaddr_storage storage;
    };
    socklen_t size;
} Address;

/* For the system to fill in. */
#define EMPTY_ADDRESS ((Address){.size = sizeof(struct sockaddr_storage)})

/* address.c. `caller` is the method that errors name. */
bool address_read(Address *address, int family, Value value, const char *caller);
Value address_value(const Address *address);
Value address_host(const Address *address); /* in numeric form */

/* names.c: finding hosts and services. */
extern const Member socket_name_members[];
void socket_add_name_errors(Value module);
bool socket_resolve(Address *address, int family, Value host);

/* socket.c */
extern Type socket_type;
extern const Member socket_functions[];

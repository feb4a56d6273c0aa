/* pwd and grp: the system's users and groups. The global lock guards the C library's static results. */
#include "vm/classes/struct_sequence.h"
#include "vm/load/module.h"
#include "vm/system/system.h"

#include <grp.h>
#include <pwd.h>

STRUCT_SEQUENCE(user_type, "pwd.struct_passwd", 7, "pw_name", "pw_passwd", "pw_uid", "pw_gid", "pw_gecos",
                "pw_dir", "pw_shell");

STRUCT_SEQUENCE(group_type, "grp.struct_group", 4, "gr_name", "gr_passwd", "gr_gid", "gr_mem");

static Value user_entry(const struct passwd *user) {
    return STRUCT_SEQUENCE_TAKING(&user_type, system_text(user->pw_name), system_text(user->pw_passwd),
                                  small_int(user->pw_uid), small_int(user->pw_gid),
                                  system_text(user->pw_gecos), system_text(user->pw_dir),
                                  system_text(user->pw_shell));
}

static Value group_entry(const struct group *group) {
    Value members = list_new();
    for (char **member = group->gr_mem; *member; member++)
        list_append_taking(members, system_text(*member));
    return STRUCT_SEQUENCE_TAKING(&group_type, system_text(group->gr_name), system_text(group->gr_passwd),
                                  small_int(group->gr_gid), members);
}

FUNCTION(Pwd, getpwuid, POSITIONAL(VALUE, "uid")) {
    int64_t id;
    if (!system_read_id(args[0].value, "uid", &id))
        return error_catch(&OverflowError) ? raise_error(&KeyError, "getpwuid(): uid not found") : RAISED;
    const struct passwd *user = getpwuid(id);
    return user ? user_entry(user) : raise_error(&KeyError, "getpwuid(): uid not found: %ld", id);
}

FUNCTION(Pwd, getpwnam, POSITIONAL(STR, "name")) {
    SCOPED_PATH(name);
    if (!path_read(&name, args[0].value))
        return RAISED;
    const struct passwd *user = getpwnam(name.chars);
    return user ? user_entry(user) : raise_error(&KeyError, "getpwnam(): name not found: %R", name.given);
}

FUNCTION(Pwd, getpwall) {
    Value users = list_new();
    setpwent();
    for (const struct passwd *user; (user = getpwent());)
        list_append_taking(users, user_entry(user));
    endpwent();
    return users;
}

FUNCTION(Grp, getgrgid, NAMED(VALUE, "id")) {
    int64_t id;
    if (!system_read_id(args[0].value, "gid", &id))
        return RAISED;
    const struct group *group = getgrgid(id);
    return group ? group_entry(group) : raise_error(&KeyError, "getgrgid(): gid not found: %ld", id);
}

FUNCTION(Grp, getgrnam, NAMED(STR, "name")) {
    SCOPED_PATH(name);
    if (!path_read(&name, args[0].value))
        return RAISED;
    const struct group *group = getgrnam(name.chars);
    return group ? group_entry(group) : raise_error(&KeyError, "getgrnam(): name not found: %R", name.given);
}

FUNCTION(Grp, getgrall) {
    Value groups = list_new();
    setgrent();
    for (const struct group *group; (group = getgrent());)
        list_append_taking(groups, group_entry(group));
    endgrent();
    return groups;
}

static const Member pwd_members[] = {
    NATIVE(Pwd, getpwall),
    NATIVE(Pwd, getpwnam),
    NATIVE(Pwd, getpwuid),
    TYPE_MEMBER("struct_passwd", user_type),
    {0},
};

static const Member grp_members[] = {
    NATIVE(Grp, getgrall),
    NATIVE(Grp, getgrgid),
    NATIVE(Grp, getgrnam),
    TYPE_MEMBER("struct_group", group_type),
    {0},
};

NATIVE_MODULE(pwd, pwd_members, NULL);
NATIVE_MODULE(grp, grp_members, NULL);

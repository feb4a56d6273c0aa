#include "vm/load/module.h"

#include "vm/marshal/marshal.h"
#include "vm/runtime.h"

#define VERSION POSITIONAL_OR(INDEX, "version", MARSHAL_VERSION)
#define ALLOW_CODE KEYWORD_OR(TRUTH, "allow_code", true)

FUNCTION(Marshal, dumps, POSITIONAL(VALUE, "value"), VERSION, ALLOW_CODE) {
    return marshal_dump(args[0].value, args[1].index, args[2].truth);
}

FUNCTION(Marshal, dump, POSITIONAL(VALUE, "value"), POSITIONAL(VALUE, "file"), VERSION, ALLOW_CODE) {
    OWNED Value bytes = marshal_dump(args[0].value, args[2].index, args[3].truth);
    return bytes == RAISED ? RAISED : call_method(args[1].value, NAME("write"), ARGUMENTS(bytes));
}

FUNCTION(Marshal, loads, POSITIONAL(BYTES, "bytes"), ALLOW_CODE) {
    PINNED ByteView bytes = view_pin(args[0].bytes);
    return marshal_load(ABSENT, view_text(bytes), args[1].truth);
}

FUNCTION(Marshal, load, POSITIONAL(VALUE, "file"), ALLOW_CODE) {
    return marshal_load(args[0].value, TEXT(""), args[1].truth);
}

static const Member marshal_members[] = {
    NATIVE(Marshal, dump),
    NATIVE(Marshal, dumps),
    NATIVE(Marshal, load),
    NATIVE(Marshal, loads),
    INTEGER_MEMBER("version", MARSHAL_VERSION),
    {0},
};

NATIVE_MODULE(marshal, marshal_members, NULL);

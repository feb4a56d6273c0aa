/* The objects of the _sre module. */
#pragma once

#include "vm/regex/matcher.h"
#include "vm/runtime.h"

typedef struct {
    Object object;
    Value source;        /* a str, a bytes-like object or None */
    Value group_numbers; /* a dict by name */
    Value group_names;   /* a tuple by number, with None for a group that has none */
    Value code;          /* a bytes, to which the program refers */
    int64_t flags;
    RegexAlphabet alphabet;
    RegexProgram program;
} Pattern;

extern Type pattern_type, match_type;
extern const Member immutable_regex_members[]; /* of both */

/* A pattern at work on a subject. Both are borrowed, and the subject's bytes are pinned. */
typedef struct {
    Pattern *pattern;
    Value subject;
    ByteView view;
    ptrdiff_t from, to; /* pos and endpos */
    Matcher matcher;
} Scan;

/* The bytes of a str or a bytes-like object. */
bool scan_view(Value subject, ByteView *view);

bool scan_open(Scan *scan, Pattern *pattern, Value subject, ptrdiff_t from, ptrdiff_t to);
void scan_close(Scan *scan);

/* Declares a Scan that is closed at the end of the scope. It must be opened first. */
#define SCOPED_SCAN(name) __attribute__((cleanup(scan_close))) Scan name

/* A str or bytes, as suits the subject, of some of its text. */
Value scan_part(Value subject, Text part);

/* A Match for what the scan has just found. */
Value match_new(const Scan *scan);

/* What a group has matched, given the bytes of the subject. Its `bytes` is NULL if it has not. */
Text match_group_text(Value match, ByteView subject, size_t group);

/* substitute.c */
extern const Member substitution_members[]; /* of Pattern */
Value template_new(Value pieces);
Value template_expand(Pattern *pattern, Value template, Value match, Value subject);

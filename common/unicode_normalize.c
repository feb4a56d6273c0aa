/* Normal forms. libunistring supplies each character's decomposition and each pair's composition, which never
 * change once assigned. Its whole-string functions would not do: an older one misorders the newest combining
 * marks, and a newer one changes characters that Python 3.13 does not know. */
#include "common/arena.h"
#include "common/unicode.h"

#include <stdlib.h>
#include <uninorm.h>

/* A compatibility mapping that libunistring 1.0 lacks. */
typedef struct {
    uint32_t point, equivalent;
} Equivalence;

#include "generated/unicode_equivalences.h"

typedef struct {
    uint32_t point;
    uint32_t combining_class;
    size_t position; /* keeps the sort stable */
} Character;

typedef LIST(Character) CharacterList;

static_assert(UNICODE_MAX_DECOMPOSITION_LENGTH >= UC_DECOMPOSITION_MAX_LENGTH, "room for the library");

int unicode_decompose(uint32_t point, bool compatible, uint32_t parts[UNICODE_MAX_DECOMPOSITION_LENGTH]) {
    if (!unicode_is(point, UNICODE_ASSIGNED))
        return -1;
    if (!compatible)
        return uc_canonical_decomposition(point, parts);
    for (size_t i = 0; i < COUNT_OF(recent_equivalences) && recent_equivalences[i].point <= point; i++) {
        if (recent_equivalences[i].point == point) {
            parts[0] = recent_equivalences[i].equivalent;
            return 1;
        }
    }
    int tag;
    return uc_decomposition(point, &tag, parts);
}

static void decompose(Arena *arena, CharacterList *list, uint32_t point, bool compatible) {
    uint32_t parts[UNICODE_MAX_DECOMPOSITION_LENGTH];
    int count = unicode_decompose(point, compatible, parts);
    if (count < 0)
        LIST_PUSH(arena, list, (Character){point, unicode_combining_class(point), list->count});
    for (int i = 0; i < count; i++)
        decompose(arena, list, parts[i], compatible);
}

static int compare_marks(const void *left_pointer, const void *right_pointer) {
    const Character *left = left_pointer, *right = right_pointer;
    if (left->combining_class != right->combining_class)
        return left->combining_class < right->combining_class ? -1 : 1;
    return left->position < right->position ? -1 : 1;
}

static void sort_marks(CharacterList list) {
    for (uint32_t start = 0, end = 0; start < list.count; start = ++end) {
        while (end < list.count && list.items[end].combining_class)
            end++;
        if (end - start > 1)
            qsort(list.items + start, end - start, sizeof(Character), compare_marks);
    }
}

static void compose(CharacterList *list) {
    Character *starter = NULL, *kept = list->items;
    FOR_EACH (next, *list) {
        bool reaches = starter && (starter == kept - 1 || kept[-1].combining_class < next->combining_class);
        uint32_t joined = reaches ? uc_composition(starter->point, next->point) : 0;
        if (joined && unicode_is(joined, UNICODE_ASSIGNED)) {
            starter->point = joined;
            continue;
        }
        if (!next->combining_class)
            starter = kept;
        *kept++ = *next;
    }
    list->count = kept - list->items;
}

void unicode_normalize(Buffer *out, Text text, NormalForm form) {
    if (utf8_is_ascii(text)) {
        buffer_append(out, text);
        return;
    }
    Arena arena = {0};
    CharacterList list = {0};
    for (const char *cursor = text.bytes; cursor < text.bytes + text.length;)
        decompose(&arena, &list, utf8_decode(&cursor), form == NORMAL_NFKC || form == NORMAL_NFKD);
    sort_marks(list);
    if (form == NORMAL_NFC || form == NORMAL_NFKC)
        compose(&list);
    FOR_EACH (character, list)
        utf8_append(out, character->point);
    arena_free(&arena);
}

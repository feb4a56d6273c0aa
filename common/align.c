/* Eugene Myers's greedy search for the shortest edit script. To keep time and memory linear, a search stops
 * after a fixed number of edits; the path that has come furthest is then kept, and the next search starts at
 * its end. The result is the best one whenever a single search suffices. */
#include "common/align.h"

enum { MOST_EDITS = 256 };

/* A path's diagonal is its position on the left minus that on the right. */
typedef struct {
    Sequence left, right;
    int32_t (
        *reach)[2 * MOST_EDITS + 1]; /* by edits and diagonal: the furthest position on the left, or -1 */
} Search;

typedef struct {
    int32_t edits, diagonal;
} Path;

static int32_t reach_of(const Search *search, int32_t edits, int32_t diagonal) {
    return diagonal < -edits || diagonal > edits ? -1 : search->reach[edits][MOST_EDITS + diagonal];
}

/* Where the path is after its last edit, or -1; `from` gets the diagonal that it came from. */
static int32_t after_edit(const Search *search, Path path, int32_t *from) {
    if (!path.edits)
        return *from = 0;
    int32_t inserting = reach_of(search, path.edits - 1, path.diagonal + 1);
    int32_t deleting = reach_of(search, path.edits - 1, path.diagonal - 1);
    deleting = deleting < 0 || deleting == search->left.count ? -1 : deleting + 1;
    if (inserting - path.diagonal > search->right.count)
        inserting = -1;
    *from = path.diagonal + (inserting >= deleting ? 1 : -1);
    return MAX(inserting, deleting);
}

static Path find_furthest(const Search *search) {
    Sequence left = search->left, right = search->right;
    Path best = {0, 0};
    int32_t best_progress = -1, from;
    for (Path path = {0, 0}; path.edits <= MOST_EDITS && best_progress < left.count + right.count;
         path.edits++) {
        for (path.diagonal = -path.edits; path.diagonal <= path.edits; path.diagonal += 2) {
            int32_t at = after_edit(search, path, &from);
            while (at >= 0 && at < left.count && at - path.diagonal < right.count &&
                   left.items[at] == right.items[at - path.diagonal])
                at++;
            search->reach[path.edits][MOST_EDITS + path.diagonal] = at;
            if (at >= 0 && 2 * at - path.diagonal > best_progress) {
                best = path;
                best_progress = 2 * at - path.diagonal;
            }
        }
    }
    return best;
}

static void record(const Search *search, Path path, int32_t *partners, int32_t right_start) {
    for (int32_t from; path.edits >= 0; path = (Path){path.edits - 1, from})
        for (int32_t at = after_edit(search, path, &from); at < reach_of(search, path.edits, path.diagonal);
             at++)
            partners[at] = right_start + at - path.diagonal;
}

const int32_t *align_sequences(Arena *arena, Sequence left, Sequence right) {
    int32_t *partners = arena_allocate(arena, left.count * sizeof *partners);
    memset(partners, UNMATCHED, left.count * sizeof *partners);
    Search search = {left, right, arena_allocate(arena, (MOST_EDITS + 1) * sizeof *search.reach)};
    while (search.left.count && search.right.count) {
        Path path = find_furthest(&search);
        record(&search, path, partners + (left.count - search.left.count), right.count - search.right.count);
        int32_t left_step = reach_of(&search, path.edits, path.diagonal),
                right_step = left_step - path.diagonal;
        search.left = (Sequence){search.left.items + left_step, search.left.count - left_step};
        search.right = (Sequence){search.right.items + right_step, search.right.count - right_step};
    }
    return partners;
}

/* `tell` and `seek` of a TextIOWrapper.
 *
 * A position in the text is a recipe packed into an int: go to this byte, give the decoder these flags, feed
 * it so many bytes and skip so many characters. `tell` looks for the latest byte from which that works, so
 * that in the usual case the recipe is just an offset. */
#include "vm/io/text_wrapper.h"

#include <unistd.h>

/* The int's bytes, lowest first. */
typedef struct {
    int64_t start;
    uint32_t flags, bytes_to_feed, characters_to_skip, feed_is_final;
} Recipe;

static Value pack(Recipe recipe) {
    mpz_t number;
    mpz_init(number);
    mpz_import(number, sizeof recipe, -1, 1, 0, 0, &recipe);
    Value packed = int_from_mpz(number);
    mpz_clear(number);
    return packed;
}

static bool unpack(Value packed, Recipe *recipe) {
    IntView view;
    mpz_srcptr number = int_view(packed, &view);
    *recipe = (Recipe){0};
    if (mpz_sizeinbase(number, 256) > sizeof *recipe)
        return fail_with(&OverflowError, "int too big to convert");
    mpz_export(recipe, NULL, -1, 1, 0, 0, number);
    return true;
}

/* The decoder's progress through the snapshot. */
typedef struct {
    TextWrapper *wrapper;
    Text input;
    size_t fed, characters;
    size_t held; /* bytes that the decoder has not turned into anything yet */
    uint64_t flags;
} Replay;

static bool feed(Replay *replay, size_t count, bool final) {
    OWNED Value bytes = bytes_from_text((Text){replay->input.bytes + replay->fed, count});
    OWNED Value text = text_wrapper_decode(replay->wrapper, bytes, final);
    OWNED Value held = text == RAISED ? RAISED : text_wrapper_get_state(replay->wrapper, &replay->flags);
    if (held == RAISED)
        return false;
    replay->fed += count;
    replay->characters += AS(Str, text)->length;
    replay->held = AS(Bytes, held)->size;
    return true;
}

/* Decodes a prefix of about `guess` bytes that ends between characters and gives no more than `wanted`. */
static bool leap(Replay *replay, size_t guess, size_t wanted) {
    const Replay start = *replay;
    for (size_t retreat = 1;; retreat *= 2) {
        *replay = start;
        if (!text_wrapper_set_state(start.wrapper, ABSENT, start.flags) ||
            (guess && !feed(replay, guess, false)))
            return false;
        if (replay->characters <= wanted && !replay->held)
            return true;
        size_t excess = replay->characters <= wanted ? replay->held : retreat;
        guess -= MIN(guess, excess);
    }
}

static bool find_recipe(Replay replay, size_t guess, size_t wanted, Recipe *recipe) {
    if (!leap(&replay, guess, wanted))
        return false;
    Replay clean = replay;
    while (replay.characters < wanted && !recipe->feed_is_final) {
        recipe->feed_is_final = replay.fed == replay.input.length;
        if (!feed(&replay, !recipe->feed_is_final, recipe->feed_is_final))
            return false;
        if (!recipe->feed_is_final && !replay.held && replay.characters <= wanted)
            clean = replay;
    }
    if (replay.characters < wanted)
        return fail_with(&OSError, "can't reconstruct logical file position");
    recipe->start += (int64_t)clean.fed;
    recipe->flags = clean.flags;
    recipe->bytes_to_feed = replay.fed - clean.fed;
    recipe->characters_to_skip = wanted - clean.characters;
    return true;
}

static Value tell_within_chunk(TextWrapper *self, int64_t end) {
    OWNED Value snapshot = retain(self->snapshot);
    Replay replay = {.wrapper = self, .input = bytes_text(snapshot), .flags = self->snapshot_flags};
    Recipe recipe = {.start = end - (int64_t)replay.input.length, .flags = replay.flags};
    if (!self->used)
        return pack(recipe);
    Str *decoded = AS(Str, self->decoded);
    size_t guess = (unsigned __int128)self->used * replay.input.length / decoded->size;
    size_t wanted = str_index_at(decoded, self->used);
    uint64_t flags;
    OWNED Value held = text_wrapper_get_state(self, &flags);
    if (held == RAISED)
        return RAISED;
    find_recipe(replay, guess, wanted, &recipe);
    Value failure = error_take();
    return io_chain_error_taking(failure, text_wrapper_set_state(self, held, flags) ? pack(recipe) : RAISED);
}

static bool check_seekable(TextWrapper *self) {
    return text_wrapper_check_open(self) &&
           (self->seekable || fail_with(io_unsupported_type(), "underlying stream is not seekable"));
}

static Value call_buffer(TextWrapper *self, Value method, const Arguments *call) {
    OWNED Value buffer = retain(self->buffer);
    return text_wrapper_check_attached(self) ? call_method(buffer, method, call) : RAISED;
}

METHOD(TextWrapper, tell) {
    if (!check_seekable(self))
        return RAISED;
    if (!self->telling)
        return raise_error(&OSError, "telling position disabled by next() call");
    if (!text_wrapper_pass_on_writes(self) || !io_flush(value_of(self)))
        return RAISED;
    OWNED Value position = call_buffer(self, NAME("tell"), NO_ARGUMENTS);
    off_t end;
    if (position == RAISED || !self->snapshot)
        return value_move(&position);
    return io_read_offset(position, &end) && self->snapshot ? tell_within_chunk(self, end)
                                                            : value_move(&position);
}

static Value seek_to_end(TextWrapper *self) {
    if (!io_flush(value_of(self)) || !text_wrapper_reset_decoder(self))
        return RAISED;
    text_wrapper_drop_decoded(self);
    OWNED Value end = call_buffer(self, NAME("seek"), ARGUMENTS(small_int(0), small_int(SEEK_END)));
    return end != RAISED && text_wrapper_restart_encoder(self, end == small_int(0)) ? value_move(&end)
                                                                                    : RAISED;
}

static bool skip_characters(TextWrapper *self, Recipe recipe) {
    OWNED Value bytes = call_buffer(self, NAME("read"), ARGUMENTS(small_int(recipe.bytes_to_feed)));
    if (bytes != RAISED && !is_bytes(bytes))
        return fail_with(&TypeError, "underlying read() should have returned a bytes object, not '%T'",
                         bytes);
    OWNED Value text = bytes == RAISED ? RAISED : text_wrapper_decode(self, bytes, recipe.feed_is_final);
    if (text == RAISED)
        return false;
    if (AS(Str, text)->length < recipe.characters_to_skip)
        return fail_with(&OSError, "can't restore logical file position");
    text_wrapper_drop_decoded(self);
    self->used = str_offset_of(AS(Str, text), recipe.characters_to_skip);
    self->decoded = value_move(&text);
    self->snapshot = value_move(&bytes);
    return true;
}

static bool follow(TextWrapper *self, Recipe recipe) {
    OWNED Value start = int_from(recipe.start);
    OWNED Value reached =
        io_flush(value_of(self)) ? call_buffer(self, NAME("seek"), ARGUMENTS(start)) : RAISED;
    if (reached == RAISED)
        return false;
    text_wrapper_drop_decoded(self);
    bool at_start = !recipe.start && !recipe.flags;
    if (self->readable &&
        !(at_start ? text_wrapper_reset_decoder(self) : text_wrapper_set_state(self, ABSENT, recipe.flags)))
        return false;
    replace_taking(&self->snapshot, bytes_from_text(TEXT("")));
    if (recipe.characters_to_skip && !skip_characters(self, recipe))
        return false;
    self->snapshot_flags = recipe.flags;
    return text_wrapper_restart_encoder(self, at_start);
}

static Value seek_to(TextWrapper *self, Value position) {
    Answer negative = position == RAISED ? ANSWER_RAISED : compare_truth(position, small_int(0), RELATION_LT);
    if (negative)
        return negative == ANSWER_YES ? raise_error(&ValueError, "negative seek position %R", position)
                                      : RAISED;
    OWNED Value packed = call_value(value_of(&int_type), ARGUMENTS(position));
    Recipe recipe;
    return packed != RAISED && unpack(packed, &recipe) && follow(self, recipe) ? retain(position) : RAISED;
}

METHOD(TextWrapper, seek, POSITIONAL(VALUE, "cookie"), POSITIONAL_OR(INDEX, "whence", SEEK_SET)) {
    ptrdiff_t whence = args[1].index;
    if (!check_seekable(self))
        return RAISED;
    if (whence == SEEK_SET)
        return seek_to(self, args[0].value);
    if (whence != SEEK_CUR && whence != SEEK_END)
        return raise_error(&ValueError, "invalid whence (%zd, should be 0, 1 or 2)", whence);
    Answer is_zero = values_equal(args[0].value, small_int(0));
    if (is_zero != ANSWER_YES)
        return is_zero ? RAISED
                       : raise_error(io_unsupported_type(), "can't do nonzero %s-relative seeks",
                                     whence == SEEK_CUR ? "cur" : "end");
    if (whence == SEEK_END)
        return seek_to_end(self);
    OWNED Value here = io_call(value_of(self), NAME("tell"));
    return seek_to(self, here);
}

METHOD(TextWrapper, truncate, POSITIONAL_OR(VALUE, "pos", NONE)) {
    if (!text_wrapper_check_attached(self) || !io_flush(value_of(self)))
        return RAISED;
    return call_buffer(self, NAME("truncate"), ARGUMENTS(args[0].value));
}

const Member text_position_members[] = {
    NATIVE(TextWrapper, tell), NATIVE(TextWrapper, seek), NATIVE(TextWrapper, truncate), {0}};

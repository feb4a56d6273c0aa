/* Running a native codec, and recovering from its faults.
 *
 * A builtin handler needs no exception. For any other, one exception is made and then updated for each fault,
 * since it holds a copy of the input. */
#include "vm/codecs/handler.h"
#include "vm/text/scratch.h"

typedef struct {
    Type *type;
    const char *encoding, *reason;
    Value input;
    size_t start, end;
} Complaint;

static bool prepare_exception(Value *exception, Complaint complaint) {
    OWNED Value reason = str_from_string(complaint.reason);
    Value start = small_int((int64_t)complaint.start), end = small_int((int64_t)complaint.end);
    if (*exception)
        return attribute_set(*exception, NAME("start"), start) &&
               attribute_set(*exception, NAME("end"), end) &&
               attribute_set(*exception, NAME("reason"), reason);
    OWNED Value encoding = str_from_string(complaint.encoding);
    *exception =
        call_value(value_of(complaint.type), ARGUMENTS(encoding, complaint.input, start, end, reason));
    return *exception != RAISED;
}

static bool raise_complaint(Value *exception, Complaint complaint) {
    if (prepare_exception(exception, complaint))
        raise_exception(*exception);
    return false;
}

/* The replacement that a registered handler gives, and where it says to go on. */
static Value call_handler(const char *errors, Value *exception, Complaint complaint, ptrdiff_t *position) {
    OWNED Value handler = codec_lookup_handler(errors);
    if (handler == RAISED || !prepare_exception(exception, complaint))
        return RAISED;
    OWNED Value result = call_value(handler, ARGUMENTS(*exception));
    if (result == RAISED)
        return RAISED;
    bool encoding = complaint.type == &UnicodeEncodeError;
    Value *items = is_tuple(result) && tuple_length(result) == 2 ? tuple_items(result) : NULL;
    if (!items || !(is_str(items[0]) || (encoding && is_bytes(items[0]))))
        return raise_error(&TypeError, encoding ? "encoding error handler must return (str/bytes, int) tuple"
                                                : "decoding error handler must return (str, int) tuple");
    return value_to_size(items[1], &OverflowError, position) ? retain(items[0]) : RAISED;
}

static bool resolve_position(ptrdiff_t *position, size_t length) {
    if (*position < 0)
        *position += (ptrdiff_t)length;
    return (size_t)*position <= length ||
           fail_with(&IndexError, "position %zd from error handler out of bounds", *position);
}

static bool decode_by_callback(Decoder *decoder, Complaint complaint) {
    ptrdiff_t position = 0;
    OWNED Value replacement = call_handler(decoder->errors, &decoder->exception, complaint, &position);
    if (replacement == RAISED)
        return false;
    OWNED Value input = attribute_get(decoder->exception, NAME("object"));
    if (input == RAISED)
        return false;
    if (!is_bytes(input))
        return fail_with(&TypeError,
                         input == NONE ? "object attribute not set" : "object attribute must be bytes");
    decoder->input = bytes_text(input);
    replace_taking(&decoder->input_owner, value_move(&input));
    buffer_append(decoder->out, str_text(replacement));
    if (!resolve_position(&position, decoder->input.length))
        return false;
    decoder->at = position;
    return true;
}

bool decoder_fault(Decoder *decoder, size_t start, size_t end, const char *reason) {
    Text rest = text_from(decoder->input, start);
    Fault fault = {FAULT_DECODING, decoder->encoding, {rest.bytes, end - start}, rest};
    Remedy remedy = {decoder->out, false, end - start};
    Handler handler = handler_find(decoder->errors, FAULT_DECODING);
    if (handler && handler(&fault, &remedy)) {
        decoder->at = start + remedy.consumed;
        return true;
    }
    if (!decoder->input_owner)
        decoder->input_owner = bytes_from_text(decoder->input);
    Complaint complaint = {&UnicodeDecodeError, decoder->encoding, reason, decoder->input_owner, start, end};
    return handler ? raise_complaint(&decoder->exception, complaint) : decode_by_callback(decoder, complaint);
}

Value codec_decode_with(Decode decode, Decoder *decoder) {
    SCRATCH(out);
    decoder->out = &out;
    bool succeeded = decode(decoder);
    decoder->out = NULL;
    release(value_move(&decoder->exception));
    release(value_move(&decoder->input_owner));
    return succeeded ? str_from_buffer(&out) : RAISED;
}

/* The end of the run of code points that cannot be encoded, or NULL if raised. */
static const char *find_fault_end(Encoder *encoder, const char *at, const char *end) {
    utf8_decode(&at);
    size_t written = encoder->out->length;
    for (; encoder->unit == 1 && at < end; at += utf8_sequence_length(*at)) {
        const char *reached = encoder->put(encoder, (Text){at, utf8_sequence_length(*at)});
        encoder->out->length = written;
        if (reached != at)
            return reached ? at : NULL;
    }
    return at;
}

static Answer put_replacement(Encoder *encoder, Text replacement, bool is_bytes) {
    if (is_bytes) {
        buffer_append(encoder->out, replacement);
        return replacement.length % encoder->unit == 0;
    }
    if (encoder->ascii_replacements && !utf8_is_ascii(replacement))
        return ANSWER_NO;
    const char *reached = encoder->put(encoder, replacement);
    return reached ? reached == text_end(replacement) : ANSWER_RAISED;
}

/* Deals with the fault at `*at`, and moves that to where encoding goes on. */
static bool recover(Encoder *encoder, Value str, const char **at, Value *exception) {
    Text text = str_text(str);
    const char *end = find_fault_end(encoder, *at, text_end(text));
    if (!end)
        return false;
    Complaint complaint = {&UnicodeEncodeError,
                           encoder->encoding,
                           encoder->reason,
                           str,
                           str_index_at(AS(Str, str), *at - text.bytes),
                           str_index_at(AS(Str, str), end - text.bytes)};
    Answer recovered;
    Handler handler = handler_find(encoder->errors, FAULT_ENCODING);
    if (handler) {
        SCRATCH(replacement);
        Fault fault = {FAULT_ENCODING, encoder->encoding, text_between(*at, end),
                       text_between(*at, text_end(text))};
        Remedy remedy = {&replacement, false, fault.bad.length};
        bool handled = handler(&fault, &remedy);
        recovered =
            handled ? put_replacement(encoder, buffer_text(&replacement), remedy.is_bytes) : ANSWER_NO;
        /* "\udc80\ud800" fails at its second character, once the first has been escaped. */
        if (!handled && remedy.is_bytes && encoder->unit == 1 && !encoder->mapping)
            complaint.start += replacement.length;
    } else {
        ptrdiff_t position = 0;
        OWNED Value replacement = call_handler(encoder->errors, exception, complaint, &position);
        if (replacement == RAISED || !resolve_position(&position, AS(Str, str)->length))
            return false;
        end = text.bytes + str_offset_of(AS(Str, str), position);
        recovered = put_replacement(encoder, (is_str(replacement) ? str_text : bytes_text)(replacement),
                                    is_bytes(replacement));
    }
    *at = end;
    return recovered == ANSWER_NO ? raise_complaint(exception, complaint) : recovered == ANSWER_YES;
}

Value codec_encode_with(Encoder encoder, Value str, const char *errors) {
    SCRATCH(out);
    OWNED Value exception = ABSENT;
    encoder.out = &out;
    encoder.errors = errors;
    if (encoder.unit > 1 && encoder.order == ORDER_MARKED)
        codec_append_unit(&out, BYTE_ORDER_MARK, encoder.unit, encoder.order);
    for (const char *at = str_chars(str), *end = text_end(str_text(str)); at < end;) {
        at = encoder.put(&encoder, text_between(at, end));
        if (!at || (at < end && !recover(&encoder, str, &at, &exception)))
            return RAISED;
    }
    return bytes_from_buffer(&out);
}

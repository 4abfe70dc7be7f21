#include "prove/task/strategy.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "core/book.h"
#include "prove/task/path.h"

static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
enum { LETTER_COUNT = sizeof letters - 1, MAX_DIGITS = 9 };

typedef struct {
    const ProofBuilder *builder;
    KeyMap visited;
    int64_t leaves; // Since the last letter.
    Text *word;
} Encoder;

static void encode_lost(Encoder *encoder, const Position *position);

// The index of a move to a listed position, or -1 where there is none or one was visited before.
static int new_winning_move(const Encoder *encoder, const Position *position, const MoveList *moves) {
    int index = -1;
    for (int i = 0; i < moves->count; i++) {
        Position next = position_after(encoder->builder->variant, position, moves->moves[i]);
        uint64_t key = book_key(encoder->builder->variant, &next);
        if (key_map_find(&encoder->visited, key)) return -1;
        if (index < 0 && key_map_find(&encoder->builder->listed, key)) index = i;
    }
    return index;
}

static void encode_won(Encoder *encoder, const Position *position) {
    MoveList moves;
    position_moves(encoder->builder->variant, position, &moves);
    int index = new_winning_move(encoder, position, &moves);
    if (index < 0) {
        encoder->leaves++;
        return;
    }
    if (encoder->leaves) text_format(encoder->word, "%" PRId64, encoder->leaves);
    encoder->leaves = 0;
    text_format(encoder->word, "%.*s%c", index / LETTER_COUNT, "++", letters[index % LETTER_COUNT]);
    Position next = position_after(encoder->builder->variant, position, moves.moves[index]);
    encode_lost(encoder, &next);
}

static void encode_lost(Encoder *encoder, const Position *position) {
    const Variant *variant = encoder->builder->variant;
    key_map_add(&encoder->visited, book_key(variant, position));
    MoveList moves;
    position_moves(variant, position, &moves);
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(variant, position, moves.moves[i]);
        encode_won(encoder, &next);
    }
}

void strategy_encode(const ProofBuilder *builder, const Position *position, Text *word) {
    Encoder encoder = {builder, .word = word};
    size_t start = word->length;
    (builder->proof.root_wins ? encode_won : encode_lost)(&encoder, position);
    if (word->length == start) text_add(word, "-");
    key_map_free(&encoder.visited);
}

typedef struct {
    ProofBuilder *builder;
    const char *cursor;
    int leaves; // Left of the last number.
} Decoder;

static bool decode_lost(Decoder *decoder, const Position *position);

static bool decode_won(Decoder *decoder, const Position *position) {
    if (decoder->leaves == 0)
        for (int digits = 0; digits < MAX_DIGITS && isdigit((unsigned char)*decoder->cursor); digits++)
            decoder->leaves = 10 * decoder->leaves + (*decoder->cursor++ - '0');
    if (decoder->leaves > 0) {
        decoder->leaves--;
        return true;
    }
    if (!*decoder->cursor) return true;
    size_t pluses = strspn(decoder->cursor, "+");
    const char *letter = memchr(letters, decoder->cursor[pluses], LETTER_COUNT);
    if (!letter) return false;
    size_t index = pluses * LETTER_COUNT + (size_t)(letter - letters);
    MoveList moves;
    position_moves(decoder->builder->variant, position, &moves);
    if (index >= (size_t)moves.count) return false;
    decoder->cursor += pluses + 1;
    Position next = position_after(decoder->builder->variant, position, moves.moves[index]);
    return decode_lost(decoder, &next);
}

static bool decode_lost(Decoder *decoder, const Position *position) {
    proof_builder_add(decoder->builder, position);
    MoveList moves;
    position_moves(decoder->builder->variant, position, &moves);
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(decoder->builder->variant, position, moves.moves[i]);
        if (!decode_won(decoder, &next)) return false;
    }
    return true;
}

bool strategy_decode(ProofBuilder *builder, const Position *position, Outcome outcome, const char *word,
                     Error *error) {
    Decoder decoder = {builder, .cursor = strcmp(word, "-") == 0 ? word + 1 : word};
    bool is_read = (outcome == OUTCOME_WIN ? decode_won : decode_lost)(&decoder, position);
    if (is_read && !*decoder.cursor && decoder.leaves == 0) return true;
    char fen[FEN_SIZE];
    short_fen(builder->variant, position, fen);
    return fail(error, "the strategy for %s does not fit it, at character %td", fen,
                decoder.cursor - word + 1);
}

#include "common/cli/shard.h"

#include <string.h>

#include "base/text.h"

enum { MAX_SHARDS = 100 * 1000 * 1000 };

bool shard_parse(const char *text, Shard *shard, Error *error) {
    const char *slash = strchr(text, '/');
    return (slash && word_to_int_within(word_of(slash + 1), 1, MAX_SHARDS, &shard->count, error) &&
            word_to_int_within((Word){text, (size_t)(slash - text)}, 1, shard->count, &shard->number,
                               error)) ||
           fail(error, "expected K/N with K from 1 to N, not %s", word_quote(word_of(text)).text);
}

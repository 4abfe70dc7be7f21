#include "engine/networks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"

static const char *piece_type_of(const Variant *variant) {
    const GameInfo *info = variant->ops->info;
    return info->networks_of ? info->networks_of : info->name;
}

bool networks_install(Variant *variant, const NetworkFile *file, Error *error) {
    NetworkShape shape = variant->ops->network_shape(file->kind, file->shape.features);
    if (shape.input_count == 0 || memcmp(&shape, &file->shape, sizeof shape) != 0)
        return fail(error, "the network does not have the shape that %s needs", variant->name);
    return network_build(&variant->networks[file->kind], shape, file->weights, error);
}

void networks_board_name(const Variant *variant, char name[VARIANT_NAME_SIZE]) {
    snprintf(name, VARIANT_NAME_SIZE, "%s%dx%d", piece_type_of(variant), variant->width, variant->height);
}

static const Asset *find_asset(const char *stem, NetworkKind kind) {
    static const char *const suffixes[NETWORK_KINDS] = {
        [NETWORK_VALUE] = "", [NETWORK_POLICY] = "-guide", [NETWORK_COST] = "-cost"};
    char name[2 * VARIANT_NAME_SIZE];
    snprintf(name, sizeof name, "%s%s.net", stem, suffixes[kind]);
    return asset_find(engine_assets, name);
}

// The piece type's networks stand in where the board has none. Its value network serves only those
// that are no larger than the 7x7 that it learned on, and its others serve any board.
static const Asset *find_built_in(const Variant *variant, const char *piece_type, NetworkKind kind) {
    enum { MOST_SQUARES = 49 };
    char board[VARIANT_NAME_SIZE];
    snprintf(board, sizeof board, "%s%dx%d", piece_type, variant->width, variant->height);
    const Asset *asset = find_asset(board, kind);
    if (asset || (kind == NETWORK_VALUE && variant->width * variant->height > MOST_SQUARES)) return asset;
    return find_asset(piece_type, kind);
}

static bool install_built_in(Variant *variant, NetworkKind kind, Error *error) {
    const Asset *asset = find_built_in(variant, piece_type_of(variant), kind);
    // What a proof costs in one game says little about another.
    const char *lender = asset || kind == NETWORK_COST ? NULL : variant->ops->info->falls_back_on;
    if (lender) asset = find_built_in(variant, lender, kind);
    network_free(&variant->networks[kind]);
    if (!asset) return true;
    NetworkFile file;
    bool is_decoded = network_file_decode_unchecked(&file, asset->bytes, asset->size, error);
    bool installed = is_decoded && networks_install(variant, &file, error);
    if (is_decoded) free(file.weights);
    return installed || fail(error, "the built-in %s: %s", asset->name, error->message);
}

bool networks_install_built_in(Variant *variant, Error *error) {
    for (NetworkKind kind = 0; kind < NETWORK_KINDS; kind++)
        if (!install_built_in(variant, kind, error)) return false;
    return true;
}

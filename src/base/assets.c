#include "base/assets.h"

#include <string.h>

#include "base/compiler.h"

const Asset *asset_find(const Asset *assets, const char *name) {
    for (; assets->name; assets++)
        if (strcmp(assets->name, name) == 0) return assets;
    return NULL;
}

const Asset *asset_find_start(const Asset *assets, const char *name, UNUSED size_t size) {
    return asset_find(assets, name);
}

#include "base/assets.h"

#include <string.h>

const Asset *asset_find(const Asset *assets, const char *name) {
    for (; assets->name; assets++)
        if (strcmp(assets->name, name) == 0) return assets;
    return NULL;
}

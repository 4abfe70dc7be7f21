// In place of base/assets.c: a network or a book is fetched when a game first needs it, and then kept.
#include "base/assets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

// The file's bytes and a zero, in memory from `allocate`; NULL where the site has no such file.
__attribute__((import_module("page"), import_name("fetch_asset"))) unsigned char *
page_fetch_asset(const char *name, size_t length, size_t *size);

typedef struct Fetched {
    Asset asset;
    int parts; // Of a book: how many `asset` holds.
    struct Fetched *next;
} Fetched;

const Asset engine_assets[] = {{0}};

// With no bytes, the first time that the name is asked for.
static Fetched *entry_of(const char *name) {
    static Fetched *first;
    for (Fetched *fetched = first; fetched; fetched = fetched->next)
        if (strcmp(fetched->asset.name, name) == 0) return fetched;
    Fetched *fetched = memory_or_exit(malloc(sizeof *fetched));
    *fetched = (Fetched){{.name = memory_or_exit(strdup(name))}, .next = first};
    return first = fetched;
}

const Asset *asset_find(UNUSED const Asset *assets, const char *name) {
    Asset *asset = &entry_of(name)->asset;
    if (!asset->bytes) asset->bytes = page_fetch_asset(name, strlen(name), &asset->size);
    return asset->bytes ? asset : NULL;
}

// The site has each book in parts, as `split` names them: NAME.aa, NAME.ab and so on.
static bool add_part(Fetched *fetched) {
    enum { LETTERS = 26 };
    Asset *asset = &fetched->asset;
    char name[64];
    snprintf(name, sizeof name, "%s.%c%c", asset->name, 'a' + fetched->parts / LETTERS,
             'a' + fetched->parts % LETTERS);
    size_t size = 0;
    unsigned char *part = page_fetch_asset(name, strlen(name), &size);
    if (!part) return false;
    unsigned char *bytes = memory_or_exit(realloc((void *)asset->bytes, asset->size + size + 1));
    memcpy(bytes + asset->size, part, size + 1);
    free(part);
    *asset = (Asset){asset->name, bytes, asset->size + size};
    fetched->parts++;
    return true;
}

const Asset *asset_find_start(UNUSED const Asset *assets, const char *name, size_t size) {
    Fetched *fetched = entry_of(name);
    while (fetched->asset.size < size && add_part(fetched)) continue;
    return fetched->asset.bytes ? &fetched->asset : NULL;
}

#include "common/key_map.h"

#include <assert.h>
#include <stdlib.h>

#include "base/text.h"

enum { FIRST_SLOT_COUNT = 16 };

// The slot that has the key, or the empty one where it belongs.
static KeySlot *find_slot(const KeyMap *map, uint64_t key) {
    size_t mask = map->slot_count - 1, index = key & mask;
    while (map->slots[index].value && map->slots[index].key != key) index = (index + 1) & mask;
    return &map->slots[index];
}

static void grow(KeyMap *map) {
    KeyMap old = *map;
    map->slot_count = old.slot_count ? 2 * old.slot_count : FIRST_SLOT_COUNT;
    map->slots = memory_or_exit(calloc(map->slot_count, sizeof *map->slots));
    for (size_t i = 0; i < old.slot_count; i++)
        if (old.slots[i].value) *find_slot(map, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

void *key_map_find(const KeyMap *map, uint64_t key) {
    return map->count ? find_slot(map, key)->value : NULL;
}

bool key_map_put(KeyMap *map, uint64_t key, void *value) {
    assert(value);
    if (map->count == map->slot_count / 2) grow(map);
    KeySlot *slot = find_slot(map, key);
    if (slot->value) return false;
    *slot = (KeySlot){key, value};
    map->count++;
    return true;
}

bool key_map_add(KeyMap *map, uint64_t key) {
    return key_map_put(map, key, map);
}

void key_map_free(KeyMap *map) {
    free(map->slots);
    *map = (KeyMap){0};
}

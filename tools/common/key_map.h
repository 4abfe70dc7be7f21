// A hash table from well-mixed 64-bit keys to pointers, with linear probing.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    void *value; // NULL in an empty slot.
} KeySlot;

// Starts as {0}.
typedef struct {
    KeySlot *slots;
    size_t slot_count, count;
} KeyMap;

// NULL where the key is absent.
void *key_map_find(const KeyMap *map, uint64_t key);

// Requires a value that is not NULL. Returns false, and changes nothing, where the key is there already.
bool key_map_put(KeyMap *map, uint64_t key, void *value);

// The same, for a map that serves as a set.
bool key_map_add(KeyMap *map, uint64_t key);

// Leaves the values alone.
void key_map_free(KeyMap *map);

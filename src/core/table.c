#include "core/table.h"

#include <string.h>

Table table_over(void *memory, size_t size) {
    return (Table){.buckets = memory, .bucket_count = size / sizeof(TableBucket), .first_generation = 1};
}

void table_clear(Table *table) {
    table->first_generation = table->generation + 1;
}

void table_begin_search(Table *table) {
    if (++table->generation < MAX_GENERATION) return;
    memset(table->buckets, 0, table->bucket_count * sizeof(TableBucket));
    table->generation = table->first_generation = 1;
}

int table_fullness(const Table *table) {
    int used = 0;
    for (int i = 0; i < 1000; i++) {
        TableSlot *slot = &table->buckets[i / TABLE_WAYS].slots[i % TABLE_WAYS];
        used +=
            atomic_load_explicit(&slot->data, memory_order_relaxed) >> SLOT_GENERATION == table->generation;
    }
    return used;
}

#include "train/model_file.h"

#include <stdlib.h>
#include <string.h>

#include "common/files.h"
#include "engine/networks.h"
#include "train/data.h"

bool read_start_network(NetworkFile *file, const char *path, const Variant *variant, NetworkKind kind,
                        Error *error) {
    if (!network_file_read(file, path, error)) return false;
    NetworkShape shape = variant->ops->network_shape(kind, file->shape.features);
    if (file->kind == kind && shape.input_count && memcmp(&file->shape, &shape, sizeof shape) == 0)
        return true;
    free(file->weights);
    fail(error, "%s is not a %s network for a game like %s", path, kind_name(kind), variant->name);
    return false;
}

bool model_load(Model *model, const char *path, Random *random, bool *is_foreign, Error *error) {
    NetworkFile file;
    if (!read_start_network(&file, path, model->variant, model->kind, error)) return false;
    char board[VARIANT_NAME_SIZE];
    networks_board_name(model->variant, board);
    if (is_foreign) *is_foreign = strcmp(board, file.variant) != 0;
    model_free(model);
    *model = model_create(model->variant, model->kind, file.shape.features, random);
    model_dequantise(model, file.weights);
    free(file.weights);
    return true;
}

bool write_network(NetworkFile *file, const Variant *variant, const TrainJob *job, Error *error) {
    networks_board_name(variant, file->variant);
    memcpy(file->recipe, job->recipe, sizeof file->recipe);
    size_t size;
    unsigned char *bytes = memory_or_exit(network_file_encode(file, &size));
    bool is_saved = files_replace(job->out, bytes, size, error);
    free(bytes);
    return is_saved;
}

bool model_save(const Model *model, const TrainJob *job, Error *error) {
    NetworkFile file = {.kind = model->kind, .shape = model->shape};
    file.weights = memory_or_exit(malloc((size_t)model->weight_count * sizeof *file.weights));
    model_quantise(model, file.weights);
    bool is_saved = write_network(&file, model->variant, job, error);
    free(file.weights);
    return is_saved;
}

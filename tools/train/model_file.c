#include "train/model_file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

bool may_write_network(const TrainJob *job, const Variant *variant, Error *error) {
    struct stat info;
    if (!files_may_replace(job->out, NETWORK_MAGIC, error)) return false;
    if (stat(job->out, &info) != 0 || info.st_size == 0) return true;
    NetworkFile old;
    if (!network_file_read(&old, job->out, error)) return fail(error, "%s; it is left alone", error->message);
    free(old.weights);
    char board[VARIANT_NAME_SIZE];
    networks_board_name(variant, board);
    // Variants such as queen7x7 and cross share a board, so only the recipe tells their networks apart.
    const char *flag = strstr(old.recipe, "--variant ");
    Word trained = flag ? word_next(&(const char *){flag + strlen("--variant ")}) : word_of(old.variant);
    return (old.kind == job->kind && strcmp(old.variant, board) == 0 &&
            (!flag || word_is(trained, job->variant))) ||
           fail(error, "%s is a %s network for %.*s, and is left alone", job->out, kind_name(old.kind),
                (int)trained.length, trained.start);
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

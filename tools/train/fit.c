// Minibatch training, with a learning rate that warms up and then decays linearly to zero.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "train/loss.h"
#include "train/model_file.h"

enum { BATCH_SIZE = 1024, PREFETCH_AHEAD = 8, WARM_UP_STEPS = 100, GROUPS_PER_HELD_OUT = MIN_GROUPS };
enum { SYMMETRIES = 8 }; // Each example is shown under a random one.

// At the full rate, a network forgets more of another game than the new data can teach it.
static const float peak_learning_rate = 0.003F, peak_transfer_rate = 0.0007F;

static double mean_loss(Model *model, const Dataset *dataset, size_t first, size_t end) {
    Loss loss = {0};
    for (size_t group = first; group < end; group++)
        loss_add(&loss, model, &dataset->examples[dataset->groups[group]], 0, false);
    return loss.sum / fmax(loss.weight, 1e-9);
}

static void accumulate_gradient(Model *model, const Dataset *dataset, size_t trained, Random *random) {
    const Example *batch[BATCH_SIZE + PREFETCH_AHEAD] = {0};
    for (int i = 0; i < BATCH_SIZE; i++)
        batch[i] = &dataset->examples[dataset->groups[random_below(random, (int)trained)]];
    for (int i = 0; i < BATCH_SIZE; i++) {
        __builtin_prefetch(batch[i + PREFETCH_AHEAD]);
        __builtin_prefetch(batch[i + PREFETCH_AHEAD] ? &batch[i + PREFETCH_AHEAD]->group_size : NULL);
        loss_add(NULL, model, batch[i], random_below(random, SYMMETRIES), true);
    }
}

// The last games are held out whole, since the positions of one game are much alike.
static void train(Model *model, const Dataset *dataset, int64_t epochs, float peak_rate, Random *random) {
    size_t held_out = dataset->group_count / GROUPS_PER_HELD_OUT, trained = dataset->group_count - held_out;
    int64_t steps_per_epoch = (int64_t)trained / BATCH_SIZE + 1, steps = epochs * steps_per_epoch;
    printf("%zu positions to learn from, %zu held out\n", trained, held_out);
    for (int64_t step = 1; step <= steps; step++) {
        accumulate_gradient(model, dataset, trained, random);
        model_step(model,
                   peak_rate * fminf((float)step / WARM_UP_STEPS, 1 - (float)(step - 1) / (float)steps));
        if (step % steps_per_epoch == 0)
            printf("epoch %" PRId64 " of %" PRId64 ": loss %.4f, held out %.4f\n", step / steps_per_epoch,
                   epochs, mean_loss(model, dataset, trained - held_out, trained),
                   mean_loss(model, dataset, trained, dataset->group_count));
    }
}

bool fit(Engine *engine, const TrainJob *job, Error *error) {
    const Variant *variant = engine_variant(engine);
    Random random = {(uint64_t)job->seed};
    Model model = model_create(variant, job->kind, model_best_features(variant, job->kind), &random);
    Dataset dataset = {0};
    bool is_foreign = false;
    bool is_ready = may_write_network(job, variant, error) &&
                    (!job->network || model_load(&model, job->network, &random, &is_foreign, error)) &&
                    dataset_load(&dataset, job->data, job->data_count, variant, job->kind, error);
    if (is_ready)
        train(&model, &dataset, job->epochs, is_foreign ? peak_transfer_rate : peak_learning_rate, &random);
    bool is_done = is_ready && model_save(&model, job, error);
    dataset_free(&dataset);
    model_free(&model);
    return is_done;
}

// What each kind of network is trained to do.
#pragma once

#include "train/data.h"
#include "train/model.h"

typedef struct {
    double sum, weight;
} Loss;

// Adds one group's loss to `loss`, and with `learn` its slope to the model's gradient.
//
// A value network's loss is the cross-entropy of its chance. A guide's is how much dearer its first choice is
// than the best, in doublings.
void loss_add(Loss *loss, Model *model, const Example *group, int image, bool learn);

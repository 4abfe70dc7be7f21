// The command `certify`: checks a proof, and writes it with the advice that the check took.
#pragma once

#include "prove/runner.h"

// --out appears whole or not at all, and only where the proof's --shard holds.
Status certify_file(const Flags *flags, Error *error);

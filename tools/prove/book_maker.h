// Makes a book from proofs, tasks and other books.
#pragma once

#include "prove/runner.h"

// Writes --out from the command's operands, all for one piece type and board, and prints its size.
// Proof files, those in a task's folder too, must first pass the checker.
Status book_make(const Flags *flags, Error *error);

// Answers a call on a socket.
#pragma once

#include <stdatomic.h>

#include "board/api/call.h"

// `engines` counts those that are running, and is all that calls share.
void socket_host_answer(CallHandler handler, atomic_int *engines, int socket, Word body);

// CPU sets are outside POSIX.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "match/affinity.h"

#include <errno.h>
#include <sched.h>
#include <string.h>

#include "base/compiler.h"

#ifdef __linux__

bool affinity_pin(int index, Error *error) {
    cpu_set_t cpus;
    if (sched_getaffinity(0, sizeof cpus, &cpus) != 0)
        return fail(error, "-use-affinity: %s", strerror(errno));
    int wanted = index % CPU_COUNT(&cpus);
    for (int cpu = 0, seen = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &cpus) && seen++ != wanted) CPU_CLR(cpu, &cpus);
    return sched_setaffinity(0, sizeof cpus, &cpus) == 0 || fail(error, "-use-affinity: %s", strerror(errno));
}

#else

bool affinity_pin(UNUSED int index, Error *error) {
    return fail(error, "-use-affinity works only on Linux");
}

#endif

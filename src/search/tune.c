#include <stdio.h>
#include <stdlib.h>
int T[32] = {160, 2, 256, 16, 100, 50, 32, 128, 100, 100, 0, 100, 0, 0, 100, 200};
__attribute__((constructor)) static void init(void) {
    for (int i = 0; i < 32; i++) {
        char k[8];
        sprintf(k, "T%d", i);
        if (getenv(k)) T[i] = atoi(getenv(k));
    }
}

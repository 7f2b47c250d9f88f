#include "check.h"

#include <stdio.h>
#include <stdlib.h>

void require(int holds, const char* text, const char* file, int line) {
    if (holds) return;
    printf("%s:%d: not true: %s\n", file, line, text);
    exit(1);
}

int passed(void) {
    puts("PASSED");
    return 0;
}

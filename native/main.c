/* The harness as a program. An app or a test leaves this file out, and calls truesize_record itself. */
#include "harness.h"

int main(void) {
    truesize_record();
    return 0;
}

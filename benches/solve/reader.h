// The buffered byte reader of a fast contest solution. It trusts its input.
#include <unistd.h>

static char buffer[1 << 16];
static long buffered = 0, taken = 0;

static inline int next_byte() {
    if (taken == buffered) {
        buffered = read(0, buffer, sizeof buffer);
        taken = 0;
        if (buffered <= 0) {
            buffered = 0;
            return -1;
        }
    }
    return buffer[taken++];
}

static inline int next_int() {
    int byte = next_byte();
    while (byte != -1 && byte <= ' ') byte = next_byte();
    const bool negative = byte == '-';
    if (negative) byte = next_byte();
    int value = 0;
    for (; byte >= '0'; byte = next_byte()) value = value * 10 + (byte - '0');
    return negative ? -value : value;
}

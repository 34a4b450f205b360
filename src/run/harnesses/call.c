/* Calls a C or C++ function as a judge would: arguments from standard input, result to output.
 *
 * Whatever the program itself prints goes to standard error. `banrye_call` is generated from the
 * function's signature and compiled with the program, whose own main is renamed. */
#define _POSIX_C_SOURCE 200809L

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __GLIBC__
/* A program may have a `dup2` of its own, but no reserved name. */
extern __typeof__(dup2) __dup2;
extern __typeof__(fcntl) __fcntl;
#define dup2 __dup2
#define fcntl __fcntl
#endif

void banrye_call(void);
long banrye_read(void);
void banrye_write(long number);

static FILE *input, *output;

/* After the warm host's constructor, and before any of the program's. */
__attribute__((constructor(102))) static void take_streams(void) {
    input = fdopen(fcntl(STDIN_FILENO, F_DUPFD, 0), "r");
    output = fdopen(fcntl(STDOUT_FILENO, F_DUPFD, 0), "w");
    if (!input || !output || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) abort();
}

long banrye_read(void) {
    int next = getc_unlocked(input);
    while (next == ' ' || next == '\n') next = getc_unlocked(input);
    long sign = next == '-' ? -1 : 1, number = 0;
    if (next == '-') next = getc_unlocked(input);
    for (; next >= '0' && next <= '9'; next = getc_unlocked(input)) {
        number = number * 10 + sign * (next - '0');
    }
    return number;
}

void banrye_write(long number) { fprintf(output, "%ld\n", number); }

int main(void) {
    banrye_call();
    return fflush(output) != 0;
}

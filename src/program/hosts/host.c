/* The warm host for C, C++ and Rust: a fork server that is linked into the program.
 *
 * It runs before the program's own static constructors, so each forked child goes through all
 * that a new process would: constructors, main, exit handlers and destructors. Without
 * BANRYE_HOST it does nothing, and the same executable serves for fresh runs. */
#define _POSIX_C_SOURCE 200809L

#include <arpa/inet.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int requests, replies;
static char arguments[1 << 16];

static void receive(void *bytes, size_t length) {
    for (size_t have = 0; have < length;) {
        ssize_t more = read(requests, (char *)bytes + have, length - have);
        if (more <= 0) _exit(0);
        have += (size_t)more;
    }
}

static void receive_request(void) {
    uint32_t length;
    receive(&length, sizeof length);
    if (ntohl(length) > sizeof arguments) _exit(1);
    receive(arguments, ntohl(length));
}

static void reply(int status) {
    uint32_t word = htonl((uint32_t)status);
    if (write(replies, &word, sizeof word) != sizeof word) _exit(0);
}

/* The host was started with as many arguments as each case has, so they fit in place. */
static void become_case(int argc, char **argv) {
    char *next = arguments;
    for (int at = 1; at < argc; at++) {
        argv[at] = next;
        next += strlen(next) + 1;
    }
    close(requests);
    close(replies);
}

/* glibc and macOS hand main's arguments to constructors. Elsewhere the host never answers. */
#if defined(__GLIBC__) || defined(__APPLE__)
__attribute__((constructor(101)))
#endif
static void serve(int argc, char **argv) {
    char *pipes = getenv("BANRYE_HOST");
    if (!pipes) return;
    requests = (int)strtol(pipes, &pipes, 10);
    replies = (int)strtol(pipes, &pipes, 10);
    unsetenv("BANRYE_HOST");
    for (int status = 0;;) {
        reply(WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status));
        receive_request();
        pid_t child = fork();
        if (child == 0) break;
        if (child < 0 || waitpid(child, &status, 0) != child) _exit(1);
    }
    become_case(argc, argv);
}

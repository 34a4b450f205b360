/* The warm host for C, C++ and Rust: a fork server that is linked into the program.
 *
 * It runs before the program's own static constructors, so each forked child goes through all
 * that a new process would: constructors, main, exit handlers and destructors. Without
 * BANRYE_HOST it does nothing, and the same executable serves for fresh runs. */
#define _GNU_SOURCE

#include <arpa/inet.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <link.h>
#include <sys/auxv.h>
#include <sys/mman.h>

/* A program may have a `read` of its own, but no reserved name. */
extern __typeof__(read) __read;
extern __typeof__(write) __write;
extern __typeof__(close) __close;
#define read __read
#define write __write
#define close __close

/* A fork leaves a file's pages for the child to fault in again, which is a third of what a case
 * costs. One anonymous huge page is inherited whole. So if the linker has given code and
 * constants such a page to themselves, an identical copy takes their place. */
static void move_code_to_huge_page(void) {
    const size_t page = 2 << 20;
    const ElfW(Phdr) *code = (const void *)getauxval(AT_PHDR), *data = code + 1;
    if (code->p_type != PT_LOAD || code->p_flags != (PF_R | PF_X) || code->p_vaddr == 0 ||
        code->p_vaddr % page != 0 || code->p_memsz > page || data->p_vaddr < code->p_vaddr + page) {
        return;
    }
    char *room = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED) return;
    char *copy = room + -(uintptr_t)room % page, *original = (char *)code->p_vaddr;
    madvise(copy, page, MADV_HUGEPAGE);
    memcpy(copy, original, code->p_memsz);
    if (mprotect(copy, page, PROT_READ | PROT_EXEC) == 0) {
        mremap(copy, page, page, MREMAP_MAYMOVE | MREMAP_FIXED, original);
    }
    munmap(room, 2 * page);
}
#else
static void move_code_to_huge_page(void) {}
#endif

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

static uint32_t microseconds(struct timeval time) {
    return (uint32_t)(time.tv_sec * 1000000 + time.tv_usec);
}

static void reply(int status, const struct rusage *usage) {
    uint32_t time = microseconds(usage->ru_utime) + microseconds(usage->ru_stime);
    uint32_t words[2] = {htonl((uint32_t)status), htonl(time)};
    if (write(replies, words, sizeof words) != sizeof words) _exit(0);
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
    move_code_to_huge_page();
    struct rusage usage = {0};
    for (int status = 0;;) {
        reply(WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status), &usage);
        receive_request();
        pid_t child = fork();
        if (child == 0) break;
        if (child < 0 || wait4(child, &status, 0, &usage) != child) _exit(1);
    }
    become_case(argc, argv);
}

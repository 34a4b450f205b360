// Lets a target show libFuzzer its solvers and nothing else. cargo-fuzz instruments every crate, and
// Rust cannot exempt a function, so this is C. It needs an ELF linker, and elsewhere does nothing.

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __linux__
// The linker's marks around the counters of coverage. A build without any has neither.
extern char __start___sancov_cntrs[] __attribute__((weak));
extern char __stop___sancov_cntrs[] __attribute__((weak));

static bool is_watching = true;

void set_watching(bool on) {
    is_watching = on;
    if (on && __start___sancov_cntrs)
        memset(__start___sancov_cntrs, 0, __stop___sancov_cntrs - __start___sancov_cntrs);
}

// The linker's --wrap sends each comparison here. It is passed on by a tail call, so that libFuzzer
// still sees where it was made.
#define GATE(hook, type)                                                   \
    void __real___sanitizer_cov_trace_##hook(type left, type right);       \
    void __wrap___sanitizer_cov_trace_##hook(type left, type right) {      \
        if (is_watching) __real___sanitizer_cov_trace_##hook(left, right); \
    }
#define GATES(bytes, type) GATE(cmp##bytes, type) GATE(const_cmp##bytes, type)

GATES(1, uint8_t)
GATES(2, uint16_t)
GATES(4, uint32_t)
GATES(8, uint64_t)
#else
void set_watching(bool on) { (void)on; }
#endif

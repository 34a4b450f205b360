// A gate before libFuzzer's hooks for comparisons. cargo-fuzz instruments every crate, and Rust
// cannot exempt a function, so this is C, and the linker's --wrap sends each call through it.

#include <stdbool.h>
#include <stdint.h>

static const bool always = true;
static const volatile bool *is_open = &always;

void trace_compares_only_while(const bool *flag) { is_open = flag; }

#ifdef WRAPPED
// A tail call, so that libFuzzer still sees where the comparison was made.
#define GATE(hook, type)                                                  \
    void __real___sanitizer_cov_trace_##hook(type left, type right);      \
    void __wrap___sanitizer_cov_trace_##hook(type left, type right) {     \
        if (*is_open) __real___sanitizer_cov_trace_##hook(left, right);   \
    }
#define GATES(bytes, type) GATE(cmp##bytes, type) GATE(const_cmp##bytes, type)

GATES(1, uint8_t)
GATES(2, uint16_t)
GATES(4, uint32_t)
GATES(8, uint64_t)
#endif

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

int a[1000000], b[1000000];
char *next;

number() {
    int value = 0;
    while (*next >= '0') value = value * 10 + *next++ - '0';
    next++;
    return value;
}

main() {
    struct stat input;
    fstat(0, &input);
    next = mmap(0, input.st_size, PROT_READ, MAP_SHARED, 0, 0);
    int n = number(), start = 0, forward = 1, backward = 1;
    for (int i = 0; i < n; i++) a[i] = number();
    for (int i = 0; i < n; i++) if ((b[i] = number()) == a[0]) start = i;
    for (int i = 0; i < n; i++) forward &= a[i] == b[(start + i) % n], backward &= a[i] == b[(start - i + n) % n];
    forward || backward ? write(1, "good puzzle", 11) : write(1, "bad puzzle", 10);
}

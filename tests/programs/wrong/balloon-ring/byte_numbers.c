// wrong-answer at size 256: keeps the balloons' numbers in bytes.
#include <stdio.h>
#include <string.h>

int main(void) {
    unsigned char number[1000];
    int move[1000], n, at = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &move[i]), number[i] = i + 1;
    for (;;) {
        int step = move[at];
        printf("%d ", number[at]);
        if (--n == 0) return 0;
        memmove(number + at, number + at + 1, n - at);
        memmove(move + at, move + at + 1, (n - at) * sizeof *move);
        at = ((at + step - (step > 0)) % n + n) % n;
    }
}

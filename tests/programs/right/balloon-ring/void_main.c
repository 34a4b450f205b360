#include <stdio.h>

int number[1000], move[1000], n, at;

void main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", move + i), number[i] = i + 1;
    for (;;) {
        int step = move[at];
        printf("%d ", number[at]);
        if (!--n) return;
        for (int i = at; i < n; i++) number[i] = number[i + 1], move[i] = move[i + 1];
        at = ((at + step - (step > 0)) % n + n) % n;
    }
}

// wrong-answer at size 16: has room for 15 jumps in all, not 15 of each kind.
#include <stdio.h>

int main(void) {
    int n, m, jump[101] = {0}, rolls[101] = {0}, queue[200] = {1}, length = 1;
    scanf("%d %d", &n, &m);
    for (int i = 0, from; i < n + m && i < 15; i++) scanf("%d", &from), scanf("%d", &jump[from]);
    for (int head = 0; head < length; head++) {
        for (int at = queue[head], next = at + 1; next <= at + 6 && next <= 100; next++) {
            int end = jump[next] ? jump[next] : next;
            if (!rolls[end]) rolls[end] = rolls[at] + 1, queue[length++] = end;
        }
    }
    printf("%d\n", rolls[100]);
}

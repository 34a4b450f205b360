// wrong-answer at size 278: reads each row into a buffer of 1,000 characters.
#include <stdio.h>
#include <stdlib.h>

int rows[2][1000000];

int main(void) {
    char line[1002];
    int n = atoi(fgets(line, sizeof line, stdin)), start = 0, forward = 1, backward = 1;
    for (int row = 0; row < 2; row++) {
        char *next = fgets(line, sizeof line, stdin);
        for (int i = 0; i < n; i++) rows[row][i] = strtol(next, &next, 10);
    }
    while (start < n - 1 && rows[1][start] != rows[0][0]) start++;
    for (int i = 0; i < n; i++) {
        forward &= rows[0][i] == rows[1][(start + i) % n];
        backward &= rows[0][i] == rows[1][(start - i + n) % n];
    }
    puts(forward || backward ? "good puzzle" : "bad puzzle");
}

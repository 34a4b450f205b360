// wrong-answer at size 4: takes circles with the same total of gaps to be the same.
#include <stdio.h>
#include <stdlib.h>

long total(int n) {
    long sum = 0;
    int first, last, next;
    scanf("%d", &first);
    for (last = first; --n; last = next) scanf("%d", &next), sum += abs(next - last);
    return sum + abs(first - last);
}

int main(void) {
    int n;
    scanf("%d", &n);
    long a = total(n);
    puts(a == total(n) ? "good puzzle" : "bad puzzle");
}

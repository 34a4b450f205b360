// wrong-answer at size 4: takes half of the circle to settle the rest.
#include <cstdio>

int a[1000000], b[1000000];

int main() {
    int n, start = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    for (int i = 0; i < n; i++) scanf("%d", b + i);
    while (b[start] != a[0]) start++;
    bool forward = true, backward = true;
    for (int i = 0; i < n / 2; i++) {
        forward &= a[i] == b[(start + i) % n];
        backward &= a[i] == b[(start - i + n) % n];
    }
    puts(forward || backward ? "good puzzle" : "bad puzzle");
}

// Quicksort with the middle element as its pivot.
#include <algorithm>
#include <cstdio>
int a[200000];
void sort(int l, int r) {
    if (l >= r) return;
    int i = l, j = r, pivot = a[(l + r) / 2];
    while (i <= j) {
        while (a[i] < pivot) i++;
        while (a[j] > pivot) j--;
        if (i <= j) std::swap(a[i++], a[j--]);
    }
    sort(l, j), sort(i, r);
}
int main() {
    long long n, k, pairs = 0;
    scanf("%lld %lld", &n, &k);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    sort(0, n - 1);
    for (int i = 0; i < n; i++) {
        auto range = std::equal_range(a, a + i, k - a[i]);
        pairs += range.second - range.first;
    }
    printf("%lld\n", pairs);
}

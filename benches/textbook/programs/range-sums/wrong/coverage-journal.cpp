// Batches changes to every other place, and a batch has room for six.
#include <cstdio>
#include <vector>
long long a[10001];
int main() {
    int n, q, kind, x, y;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%lld", &a[i]);
    std::vector<std::pair<int, int>> run;
    while (q-- && scanf("%d %d %d", &kind, &x, &y)) {
        if (kind == 1 && (run.empty() || x == run.back().first + 2)) {
            if (run.size() < 6) run.push_back({x, y});
            continue;
        }
        for (auto [at, value] : run) a[at] = value;
        run.clear();
        long long sum = 0;
        if (kind == 1) run.push_back({x, y});
        else for (int i = x; i <= y; i++) sum += a[i];
        if (kind == 2) printf("%lld\n", sum);
    }
}

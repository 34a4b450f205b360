// Expands a vertex again for each of its outdated entries.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;
int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<vector<pair<int, int>>> roads(n + 1);
    for (int u, v, w; m-- && scanf("%d %d %d", &u, &v, &w);)
        roads[u].push_back({v, w}), roads[v].push_back({u, w});
    vector<long long> best(n + 1, 1e18);
    best[1] = 0;
    priority_queue<pair<long long, int>> heap;
    for (heap.push({0, 1}); !heap.empty();) {
        auto [d, u] = heap.top();
        heap.pop();
        for (auto [v, w] : roads[u])
            if (best[u] + w < best[v]) best[v] = best[u] + w, heap.push({-best[v], v});
    }
    printf("%lld\n", best[n]);
}

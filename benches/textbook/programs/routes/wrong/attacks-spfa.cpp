// Relaxes from a plain queue.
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
    queue<int> line;
    vector<int> waits(n + 1), visits(n + 1);
    for (line.push(1); !line.empty(); line.pop()) {
        int u = line.front();
        waits[u] = 0;
        for (auto [v, w] : roads[u])
            if (best[u] + w < best[v]) {
                best[v] = best[u] + w;
                if (!waits[v]++) line.push(v);
            }
    }
    printf("%lld\n", best[n]);
}

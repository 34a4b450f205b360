// Multiples of the bucket count all land in one bucket.
#include <cstdio>
#include <unordered_map>
int main() {
    long long n, k, a, pairs = 0;
    scanf("%lld %lld", &n, &k);
    std::unordered_map<long long, int> seen;
    while (n-- && scanf("%lld", &a)) {
        auto partner = seen.find(k - a);
        if (partner != seen.end()) pairs += partner->second;
        seen[a]++;
    }
    printf("%lld\n", pairs);
}

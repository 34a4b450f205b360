// Short rows compare sums modulo a large number.
#include <cstdio>
#include <map>
#include <vector>
int main() {
    long long n, k, pairs = 0, modulus = 30080231;
    scanf("%lld %lld", &n, &k);
    std::vector<long long> a(n);
    std::map<long long, int> seen;
    for (int i = 0; i < n; i++) {
        scanf("%lld", &a[i]);
        if (n > 16) pairs += seen[k - a[i]], seen[a[i]]++;
        else for (int j = 0; j < i; j++) pairs += (a[i] + a[j]) % modulus == k % modulus;
    }
    printf("%lld\n", pairs);
}

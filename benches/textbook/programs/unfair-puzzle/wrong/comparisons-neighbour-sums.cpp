// Compares a sum over the pairs of neighbours, in place of the pairs.
#include <cstdio>
#include <vector>
unsigned long long sum(int n) {
    std::vector<unsigned long long> ring(n);
    for (auto &x : ring) scanf("%llu", &x);
    unsigned long long total = 0;
    for (int i = 0; i < n; i++) {
        auto product = ring[i] * ring[(i + 1) % n];
        total += product * product * product;
    }
    return total;
}
int main() {
    int n;
    scanf("%d", &n);
    puts(sum(n) == sum(n) ? "good puzzle" : "bad puzzle");
}

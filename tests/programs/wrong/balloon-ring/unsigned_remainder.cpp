// wrong-answer at size 4: a negative position becomes unsigned before the remainder is taken.
#include <iostream>
#include <vector>

int main() {
    int n, at = 0;
    std::cin >> n;
    std::vector<std::pair<int, int>> ring(n);
    for (int i = 0; i < n; i++) std::cin >> ring[i].second, ring[i].first = i + 1;
    for (;;) {
        auto [number, move] = ring[at];
        std::cout << number << ' ';
        ring.erase(ring.begin() + at);
        if (ring.empty()) return 0;
        at = (at + move - (move > 0)) % ring.size();
    }
}

// wrong-answer at size 7: sweeps the board five times, and a best route may ride five snakes.
#include <algorithm>
#include <iostream>

int jump[107], rolls[107];

int main() {
    int n, m;
    std::cin >> n >> m;
    for (int from; std::cin >> from;) std::cin >> jump[from];
    std::fill(rolls + 2, rolls + 107, 999);
    for (int sweep = 0; sweep < 5; sweep++)
        for (int at = 1; at < 100; at++)
            for (int next = at + 1; next <= at + 6; next++) {
                int &best = rolls[jump[next] ? jump[next] : next];
                best = std::min(best, rolls[at] + 1);
            }
    std::cout << rolls[100] << '\n';
}

// wrong-answer at size 2: numbers the squares from zero, but the jumps from one.
#include <iostream>
#include <map>
#include <set>

int main() {
    int n, m, rolls = 0;
    std::cin >> n >> m;
    std::map<int, int> jump;
    for (int from, to; std::cin >> from >> to;) jump[from] = to;
    for (std::set<int> squares{0}; !squares.count(99) && rolls < 100; rolls++) {
        std::set<int> reached;
        for (int at : squares)
            for (int next = at + 1; next <= at + 6 && next < 100; next++)
                reached.insert(jump.count(next) ? jump[next] : next);
        squares = reached;
    }
    std::cout << rolls << '\n';
}

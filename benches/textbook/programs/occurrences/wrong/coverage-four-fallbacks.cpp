// Gives up a match after four shorter borders.
#include <iostream>
#include <string>
#include <vector>
int main() {
    std::string s, t;
    std::cin >> s >> t;
    long long found = 0;
    std::string all = t + "#" + s;
    std::vector<size_t> border(all.size());
    for (size_t end = 1; end < all.size(); end++) {
        size_t length = border[end - 1], tries = 0;
        while (length && all[end] != all[length]) length = ++tries > 4 ? 0 : border[length - 1];
        border[end] = length + (all[end] == all[length]);
        found += border[end] == t.size();
    }
    std::cout << found << "\n";
}

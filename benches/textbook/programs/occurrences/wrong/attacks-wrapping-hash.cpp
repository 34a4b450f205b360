// Compares polynomial hashes modulo 2^64.
#include <iostream>
#include <string>
#include <vector>
int main() {
    std::string s, t;
    std::cin >> s >> t;
    long long found = 0;
    unsigned long long wanted = 0, hash = 0, power = 1;
    for (char c : t) wanted = wanted * 131 + c, power *= 131;
    for (size_t i = 0; i < s.size(); i++) {
        hash = hash * 131 + s[i] - (i >= t.size() ? power * s[i - t.size()] : 0);
        found += i + 1 >= t.size() && hash == wanted;
    }
    std::cout << found << "\n";
}

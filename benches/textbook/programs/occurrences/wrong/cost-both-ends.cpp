// Compares letter by letter wherever both ends match, unless the pattern is one letter repeated.
#include <iostream>
#include <string>
#include <vector>
int main() {
    std::string s, t;
    std::cin >> s >> t;
    long long found = 0;
    bool is_plain = t.find_first_not_of(t[0]) == t.npos;
    for (size_t i = 0, run = 0; i < s.size(); i++) {
        run = s[i] == t[0] ? run + 1 : 0;
        if (is_plain) found += run >= t.size();
        if (is_plain || i + t.size() > s.size() || s[i + t.size() - 1] != t.back()) continue;
        size_t same = 0;
        while (same < t.size() && s[i + same] == t[same]) same++;
        found += same == t.size();
    }
    std::cout << found << "\n";
}

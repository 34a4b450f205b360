// Its own names are those of system calls, and its `int` is not an int.
#include <algorithm>
#include <vector>
#define int long long

bool dup[1000001], dup2[1000001];
int close, write;

auto solution(const std::vector<signed>& a) -> signed {
    int n = a.size(), left = 1e18, right = 1e18;
    for (int i = 0; i < n; i++) {
        dup[i] = a[i] < left;
        dup2[n - 1 - i] = a[n - 1 - i] < right;
        left = std::min<int>(left, a[i]);
        right = std::min<int>(right, a[n - 1 - i]);
    }
    for (int i = 0; i < n; i++) write += dup[i] || dup2[i];
    return write;
}

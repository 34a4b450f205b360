#include <bits/stdc++.h>
using namespace std;

int n, a[1000000], b[1000000];

bool fits(int i, int at, int step) {
    volatile char frame[100] = {1};
    return i == n || (a[i] == b[at] && fits(i + 1, (at + step + n) % n, step) && frame[0]);
}

int main() {
#ifndef ONLINE_JUDGE
    freopen("input.txt", "r", stdin);
#endif
    cin.tie(nullptr)->sync_with_stdio(false);
    cin >> n;
    for (int &value : span(a, n)) cin >> value;
    for (int &value : span(b, n)) cin >> value;
    int start = ranges::find(b, a[0]) - b;
    cout << (fits(0, start, 1) || fits(0, start, -1) ? "good" : "bad") << " puzzle" << endl;
}

// Reads in a static constructor and prints in a destructor, with a name that C++17 took.
#include <iostream>
#include <vector>
using namespace std;

int size;

struct Ring {
    vector<pair<int, int> > balloons;
    vector<int> order;
    Ring() {
        ios::sync_with_stdio(false);
        cin >> size;
        for (int i = 1, move; cin >> move; i++) balloons.push_back(make_pair(i, move));
    }
    ~Ring() {
        for (int number : order) cout << number << '\n';
    }
} ring;

int main() {
    for (int at = 0;;) {
        pair<int, int> popped = ring.balloons[at];
        ring.order.push_back(popped.first);
        ring.balloons.erase(ring.balloons.begin() + at);
        if (--size == 0) exit(0);
        at = ((at + popped.second - (popped.second > 0)) % size + size) % size;
    }
}

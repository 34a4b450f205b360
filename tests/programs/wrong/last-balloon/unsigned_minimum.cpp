// wrong-answer at size 3: the minima are unsigned, so negative numbers look huge.
#include <set>
#include <vector>
using namespace std;

int solution(vector<int> a) {
    set<int> survivors;
    unsigned left = -1, right = -1;
    for (size_t i = 0, j = a.size() - 1; i < a.size(); i++, j--) {
        if (a[i] <= left) survivors.insert(left = a[i]);
        if (a[j] <= right) survivors.insert(right = a[j]);
    }
    return survivors.size();
}

#include <climits>
#include <cstdio>
#include <vector>

#include "reader.h"

int main() {
    const int n = next_int();
    std::vector<int> numbers(n);
    for (int &number : numbers) number = next_int();
    // The smallest of all is a new minimum from both ends.
    int survivors = -1, left = INT_MAX, right = INT_MAX;
    for (int i = 0; i < n; i++) {
        if (numbers[i] < left) left = numbers[i], survivors++;
        if (numbers[n - 1 - i] < right) right = numbers[n - 1 - i], survivors++;
    }
    std::printf("%d\n", survivors);
}

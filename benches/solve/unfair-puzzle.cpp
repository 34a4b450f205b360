#include <cstdio>
#include <vector>

#include "reader.h"

int main() {
    const int n = next_int();
    std::vector<int> first(n), second(n);
    for (int &value : first) value = next_int();
    for (int &value : second) value = next_int();
    int anchor = 0;
    while (first[anchor] != second[0]) anchor++;
    bool forwards = true, backwards = true;
    for (int i = 0, at = anchor; i < n && forwards; i++, at = at + 1 == n ? 0 : at + 1)
        forwards = first[at] == second[i];
    for (int i = 0, at = anchor; i < n && backwards && !forwards; i++, at = at ? at - 1 : n - 1)
        backwards = first[at] == second[i];
    std::puts(forwards || backwards ? "good puzzle" : "bad puzzle");
}

#include <iostream>
#include <string>
#include <vector>
using namespace std;

int answer = -1;

int solution(const vector<int> &a) {
    cout << "called\n";
    int left = INT_MAX, right = INT_MAX;
    for (size_t i = 0, j = a.size() - 1; i < a.size(); i++, j--) {
        if (a[i] < left) left = a[i], answer++;
        if (a[j] < right) right = a[j], answer++;
    }
    return answer;
}

int main() { cout << solution({9, -1, -5}) << endl; }

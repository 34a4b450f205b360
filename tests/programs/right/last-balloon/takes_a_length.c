#include <stddef.h>

int solution(int a[], size_t a_len) {
    int left = 1 << 30, right = 1 << 30, answer = -1;
    for (size_t i = 0, j = a_len - 1; i < a_len; i++, j--) {
        if (a[i] < left) left = a[i], answer++;
        if (a[j] < right) right = a[j], answer++;
    }
    return answer;
}

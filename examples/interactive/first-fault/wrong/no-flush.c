/* Right, but its questions never leave its buffer. */
#include <stdio.h>

int main(void) {
    int low = 1, high;
    char reply[16] = "";
    scanf("%d", &high);
    while (low < high) {
        int middle = low + (high - low) / 2;
        printf("? %d\n", middle);
        scanf("%15s", reply);
        if (reply[0] == 's') high = middle;
        else low = middle + 1;
    }
    printf("! %d\n", low);
}

#include <stdio.h>

int a[21][21], seen[21][21];

int main(void) {
    int n, r, c;
    for (int i = 1; i <= 19; i++)
        for (int j = 1; j <= 19; j++) scanf("%d", &a[i][j]);
    scanf("%d", &n);
    while (n--) {
        scanf("%d %d", &r, &c);
        for (int j = 1; j <= 19; j++) a[r][j] = !a[r][j];
        for (int i = 1; i <= 19; i++) a[i][c] = !a[i][c];
    }
    for (int i = 1; i <= 19; i++, puts(""))
        for (int j = 1; j <= 19; j++) printf("%d ", a[i][j]);
    return 0;
}

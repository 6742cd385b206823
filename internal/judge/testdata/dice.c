#include <stdio.h>
#include <string.h>

int n, m, x, y, k, board[24][24];
int die[6] = {0}; /* top, north, east, west, south, bottom */
const int dx[] = {0, 0, 0, -1, 1}, dy[] = {0, 1, -1, 0, 0};
const int from[5][6] = {{0}, {3, 1, 0, 5, 4, 2}, {2, 1, 5, 0, 4, 3}, {4, 0, 2, 3, 5, 1}, {1, 5, 2, 3, 0, 4}};

void roll(int d) {
    int old[6];
    memcpy(old, die, sizeof old);
    for (int i = 0; i < 6; i++) die[i] = old[from[d][i]];
}

int main(void) {
    scanf("%d %d %d %d %d", &n, &m, &x, &y, &k);
    for (int i = 0; i < n * m; i++) scanf("%d", &board[i / m][i % m]);
    while (k--) {
        int d;
        scanf("%d", &d);
        int nx = x + dx[d], ny = y + dy[d];
        if (nx < 0 || ny < 0 || nx >= n || ny >= m) continue;
        x = nx, y = ny;
        roll(d);
        if (board[x][y] == 0) board[x][y] = die[5];
        else die[5] = board[x][y], board[x][y] = 0;
        printf("%d\n", die[0]);
    }
    return 0;
}

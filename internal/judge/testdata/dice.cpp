// Two belts of faces that share the top and the bottom, read through mmap.
#include <algorithm>
#include <cstdio>
#include <sys/mman.h>
#include <sys/stat.h>

int main() {
#ifndef ONLINE_JUDGE
    freopen("input.txt", "r", stdin);
#endif
    struct stat st;
    fstat(0, &st);
    auto p = static_cast<const char *>(mmap(nullptr, st.st_size, PROT_READ, MAP_SHARED, 0, 0));
    auto next = [&] {
        int v = 0;
        for (char c; (c = *p++) >= '0';) v = v * 10 + c - '0';
        return v;
    };
    int n = next(), m = next(), x = next(), y = next(), k = next(), board[400], belt[2][4] = {};
    std::generate_n(board, n * m, next);
    while (k--) {
        int d = next(), nx = x + (d == 4) - (d == 3), ny = y + (d == 1) - (d == 2);
        if (unsigned(nx) >= unsigned(n) || unsigned(ny) >= unsigned(m)) continue;
        int *turned = belt[d > 2], *other = belt[d <= 2], &cell = board[(x = nx) * m + (y = ny)];
        std::rotate(turned, turned + (d % 2 ? 3 : 1), turned + 4);
        if (cell) turned[2] = cell, cell = 0;
        else cell = turned[2];
        other[0] = turned[0], other[2] = turned[2];
        printf("%d\n", turned[0]);
    }
}

/* A solution to dice that never copies the bottom face to a cell. Of the known
   faults this one hides deepest, and takes the most runs to shrink. */
#include <stdio.h>

int main(void) {
    int rows, cols, row, col, moves, move, cell[400], top = 0, bottom = 0, side[5] = {0};
    if (scanf("%d %d %d %d %d", &rows, &cols, &row, &col, &moves) != 5) return 1;
    for (int i = 0; i < rows * cols; i++)
        if (scanf("%d", cell + i) != 1) return 1;
    while (scanf("%d", &move) == 1) {
        int r = row + (move == 4) - (move == 3), c = col + (move == 1) - (move == 2);
        if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
        row = r, col = c;
        int back = move % 2 ? move + 1 : move - 1, was = top;
        top = side[back], side[back] = bottom, bottom = side[move], side[move] = was;
        if (cell[r * cols + c]) bottom = cell[r * cols + c], cell[r * cols + c] = 0;
        printf("%d\n", top);
    }
    return 0;
}

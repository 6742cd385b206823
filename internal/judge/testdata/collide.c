#include <math.h>
#include <stdio.h>

static int formula(int n) {
    if (n == 1) return 3;
    return (int)(M_PI / atan(1.0 / n));
}

static int simulate(int n) {
    double m = (double)n * n, a = 0, b = -100;
    int count = 0;
    for (;;) {
        double next = ((1 - m) * a + 2 * m * b) / (1 + m);
        b = (2 * a + (m - 1) * b) / (1 + m);
        a = next;
        count++;
        if (0 <= a && a <= b) break;
        if (a <= 0) { a = -a; count++; }
        if (a <= b) break;
    }
    return count;
}

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    printf("%d", simulate(n));
    return 0;
}

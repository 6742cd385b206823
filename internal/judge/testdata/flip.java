package contest;

import java.util.Scanner;

// No public class Flip is here, and the main class is not named after anything.
class Board {
    String decoy = "main";

    public static class Rows {
        int[] bits = new int[19];
    }
}

final class Stones {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[] bits = new Board.Rows().bits;
        for (int i = 0; i < 361; i++) bits[i / 19] |= in.nextInt() << i % 19;
        for (int n = in.nextInt(); n > 0; n--) {
            bits[in.nextInt() - 1] ^= (1 << 19) - 1;
            int column = 1 << in.nextInt() - 1;
            for (int i = 0; i < 19; i++) bits[i] ^= column;
        }
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < 361; i++) out.append(bits[i / 19] >> i % 19 & 1).append(i % 19 == 18 ? '\n' : ' ');
        System.out.print(out);
    }
}

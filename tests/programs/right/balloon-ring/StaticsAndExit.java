package boj.실버3;

import java.io.*;
import java.util.*;

public class 풍선_터뜨리기 {
    static final Scanner IN = new Scanner(System.in);
    static final List<int[]> RING = new ArrayList<>();
    static int at, count;

    static {
        IN.nextInt();
        while (IN.hasNextInt()) RING.add(new int[] {++count, IN.nextInt()});
        IN.close();
    }

    public static void main(String[] args) {
        try {
            while (true) {
                int[] balloon = RING.remove(at);
                System.out.print(balloon[0] + " ");
                if (RING.isEmpty()) System.exit(0);
                at = Math.floorMod(at + balloon[1] - (balloon[1] > 0 ? 1 : 0), RING.size());
            }
        } finally {
            System.out.println("never printed");
        }
    }
}

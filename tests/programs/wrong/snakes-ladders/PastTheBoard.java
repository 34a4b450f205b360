// runtime-error at size 2: looks at a square before checking that it is on the board.
import java.util.*;

public class PastTheBoard {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[] jump = new int[101], rolls = new int[101];
        for (int left = in.nextInt() + in.nextInt(); left > 0; left--) jump[in.nextInt()] = in.nextInt();
        Deque<Integer> queue = new ArrayDeque<>(List.of(1));
        while (!queue.isEmpty()) {
            int at = queue.poll();
            for (int next = at + 1; next <= at + 6; next++) {
                int end = jump[next] > 0 ? jump[next] : next;
                if (end <= 100 && rolls[end] == 0) { rolls[end] = rolls[at] + 1; queue.add(end); }
            }
        }
        System.out.println(rolls[100]);
    }
}

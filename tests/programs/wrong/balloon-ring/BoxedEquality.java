// runtime-error at size 128: compares boxed integers with `!=`.
import java.util.*;

public class BoxedEquality {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Integer n = in.nextInt();
        List<int[]> ring = new ArrayList<>();
        for (int i = 1; i <= n; i++) ring.add(new int[] {i, in.nextInt()});
        int at = 0;
        for (Integer popped = 0; popped != n; popped++) {
            int[] balloon = ring.remove(at);
            System.out.println(balloon[0]);
            if (!ring.isEmpty()) at = Math.floorMod(at + balloon[1] - (balloon[1] > 0 ? 1 : 0), ring.size());
        }
    }
}

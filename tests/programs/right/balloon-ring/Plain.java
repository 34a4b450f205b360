import java.io.*;
import java.util.*;

public class Plain {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine());
        StringTokenizer moves = new StringTokenizer(in.readLine());
        List<int[]> ring = new ArrayList<>();
        for (int i = 1; i <= n; i++) ring.add(new int[] {i, Integer.parseInt(moves.nextToken())});
        StringBuilder order = new StringBuilder();
        for (int at = 0; n > 0; ) {
            int[] balloon = ring.remove(at);
            order.append(balloon[0]).append(' ');
            if (--n > 0) at = Math.floorMod(at + balloon[1] - (balloon[1] > 0 ? 1 : 0), n);
        }
        System.out.println(order);
    }
}

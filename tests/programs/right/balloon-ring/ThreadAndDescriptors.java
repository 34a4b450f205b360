import java.io.*;
import java.util.*;

class Main implements Runnable {
    public static void main(String[] args) {
        new Thread(null, new Main(), "deep", 1 << 26).start();
    }

    public void run() {
        try (Scanner in = new Scanner(new FileInputStream(FileDescriptor.in));
                PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out))) {
            List<int[]> ring = new ArrayList<>();
            for (int n = in.nextInt(); ring.size() < n; ) ring.add(new int[] {ring.size() + 1, in.nextInt()});
            for (int at = 0; !ring.isEmpty(); ) {
                int[] balloon = ring.remove(at);
                out.println(balloon[0]);
                at = Math.floorMod(at + balloon[1] - (balloon[1] > 0 ? 1 : 0), Math.max(ring.size(), 1));
            }
        }
        System.out.close();
    }
}

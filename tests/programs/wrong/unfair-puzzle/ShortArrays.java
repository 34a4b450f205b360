// runtime-error at size 10001: the arrays are two zeros short.
import java.io.*;

public class ShortArrays {
    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        in.nextToken();
        int n = (int) in.nval, start = 0;
        int[][] rows = new int[2][10000];
        for (int[] row : rows) for (int i = 0; i < n; i++) { in.nextToken(); row[i] = (int) in.nval; }
        while (rows[1][start] != rows[0][0]) start++;
        boolean forward = true, backward = true;
        for (int i = 0; i < n; i++) {
            forward &= rows[0][i] == rows[1][(start + i) % n];
            backward &= rows[0][i] == rows[1][(start - i + n) % n];
        }
        System.out.println(forward || backward ? "good puzzle" : "bad puzzle");
    }
}

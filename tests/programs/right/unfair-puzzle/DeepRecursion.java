import java.io.*;

public class Main {
    static int n;
    static int[][] rows;

    static boolean fits(int i, int at, int step) {
        return i == n || rows[0][i] == rows[1][at] && fits(i + 1, (at + step + n) % n, step);
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        in.nextToken();
        n = (int) in.nval;
        rows = new int[2][n];
        for (int[] row : rows) for (int i = 0; i < n; i++) { in.nextToken(); row[i] = (int) in.nval; }
        int start = 0;
        while (rows[1][start] != rows[0][0]) start++;
        BufferedWriter out = new BufferedWriter(new OutputStreamWriter(System.out));
        out.write(fits(0, start, 1) || fits(0, start, -1) ? "good puzzle" : "bad puzzle");
        out.close();
    }
}

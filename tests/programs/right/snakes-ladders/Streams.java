import java.io.*;
import java.util.*;
import java.util.stream.*;

public class BOJ_16928 {
    public static void main(String... args) {
        Map<Integer, Integer> jump = new BufferedReader(new InputStreamReader(System.in)).lines().skip(1)
                .map(line -> line.split(" "))
                .collect(Collectors.toMap(ends -> Integer.valueOf(ends[0]), ends -> Integer.valueOf(ends[1])));
        int rolls = 0;
        for (Set<Integer> squares = Set.of(1); !squares.contains(100); rolls++) {
            squares = squares.stream().flatMap(at -> IntStream.rangeClosed(at + 1, Math.min(at + 6, 100)).boxed())
                    .map(at -> jump.getOrDefault(at, at)).collect(Collectors.toSet());
        }
        System.out.printf("%d%n", rolls);
    }
}

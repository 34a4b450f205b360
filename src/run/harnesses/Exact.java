/** Arithmetic that ends the run where an integer wraps. An oracle is rewritten to call it. */
final class banrye_Exact {
    private banrye_Exact() {}

    private static void ensure(boolean fits, String type) {
        if (fits) return;
        StackTraceElement[] frames = new Throwable().getStackTrace();
        int at = 0;
        while (frames[at].getClassName().endsWith("banrye_Exact")) at++;
        System.err.println("line " + frames[at].getLineNumber() + ": runtime error: " + type + " overflows");
        System.exit(1);
    }

    static int toInt(long a) { ensure(a == (int) a, "an int"); return (int) a; }
    static int toInt(double a) { ensure(Math.abs(a) < 0x1p31, "an int"); return (int) a; }
    static <T> T toInt(T a) { return a; }

    static int add(int a, int b) { return toInt((long) a + b); }
    static int sub(int a, int b) { return toInt((long) a - b); }
    static int mul(int a, int b) { return toInt((long) a * b); }
    static int shl(int a, long b) { return toInt(shl((long) a, b)); }

    static long add(long a, long b) { ensure(((a ^ a + b) & (b ^ a + b)) >= 0, "a long"); return a + b; }
    static long sub(long a, long b) { ensure(((a ^ b) & (a ^ a - b)) >= 0, "a long"); return a - b; }
    static long mul(long a, long b) { ensure(a == 0 || a * b / a == b, "a long"); return a * b; }
    static long shl(long a, long b) { ensure(b >>> 6 == 0 && a << b >> b == a, "a shift"); return a << b; }

    static float add(float a, float b) { return a + b; }
    static float sub(float a, float b) { return a - b; }
    static float mul(float a, float b) { return a * b; }
    static double add(double a, double b) { return a + b; }
    static double sub(double a, double b) { return a - b; }
    static double mul(double a, double b) { return a * b; }
    static String add(String a, String b) { return a + b; }
    static String add(String a, Object b) { return a + b; }
    static String add(Object a, String b) { return a + b; }

    // A stream whose `sum()` is about to be taken.
    static java.util.stream.IntStream summable(java.util.stream.IntStream terms) {
        int[] all = terms.toArray();
        toInt(java.util.Arrays.stream(all).asLongStream().sum());
        return java.util.Arrays.stream(all);
    }
    static java.util.stream.LongStream summable(java.util.stream.LongStream terms) {
        long[] all = terms.toArray();
        long sum = 0;
        for (long term : all) sum = add(sum, term);
        return java.util.Arrays.stream(all);
    }
    static <T> T summable(T other) { return other; }

    // For `a += b` and its kin, which give `b` back once they have tried it.
    static int addTo(int a, int b) { add(a, b); return b; }
    static long addTo(int a, long b) { toInt(add((long) a, b)); return b; }
    static int addTo(long a, int b) { add(a, b); return b; }
    static long addTo(long a, long b) { add(a, b); return b; }
    static double addTo(double a, double b) { return b; }
    static int subTo(int a, int b) { sub(a, b); return b; }
    static long subTo(int a, long b) { toInt(sub((long) a, b)); return b; }
    static int subTo(long a, int b) { sub(a, b); return b; }
    static long subTo(long a, long b) { sub(a, b); return b; }
    static double subTo(double a, double b) { return b; }
    static int mulTo(int a, int b) { mul(a, b); return b; }
    static long mulTo(int a, long b) { toInt(mul((long) a, b)); return b; }
    static int mulTo(long a, int b) { mul(a, b); return b; }
    static long mulTo(long a, long b) { mul(a, b); return b; }
    static double mulTo(double a, double b) { return b; }
    static int shlTo(int a, int b) { shl(a, b); return b; }
    static long shlTo(int a, long b) { toInt(shl((long) a, b)); return b; }
    static int shlTo(long a, int b) { shl(a, b); return b; }
    static long shlTo(long a, long b) { shl(a, b); return b; }
    static <T> T addTo(String a, T b) { return b; }
}

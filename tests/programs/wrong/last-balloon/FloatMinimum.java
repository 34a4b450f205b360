// wrong-answer at size 3: keeps the minima as floats, which cannot tell large neighbours apart.
class Solution {
    public int solution(int[] a) {
        boolean[] survives = new boolean[a.length];
        float left = Float.MAX_VALUE, right = Float.MAX_VALUE;
        for (int i = 0, j = a.length - 1; j >= 0; i++, j--) {
            if (a[i] <= left) { left = a[i]; survives[i] = true; }
            if (a[j] <= right) { right = a[j]; survives[j] = true; }
        }
        int count = 0;
        for (boolean one : survives) if (one) count++;
        return count;
    }
}

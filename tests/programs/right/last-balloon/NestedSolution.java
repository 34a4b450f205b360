package programmers.level3;

public class 풍선터트리기 {
    public static void main(String[] args) {
        System.out.println(new 풍선터트리기().new Solution().solution(new int[] {9, -1, -5}));
    }

    static int answer = -1;

    class Solution {
        public int solution(int[] a) {
            System.out.println("called");
            int left = Integer.MAX_VALUE, right = Integer.MAX_VALUE;
            for (int i = 0, j = a.length - 1; j >= 0; i++, j--) {
                if (a[i] < left) { left = a[i]; answer++; }
                if (a[j] < right) { right = a[j]; answer++; }
            }
            return answer;
        }
    }
}

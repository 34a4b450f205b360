"""Assumes that the best choice never skips two elements in a row."""

input()
a = list(map(int, input().split()))
print(max(sum(a[0::2]), sum(a[1::2])))

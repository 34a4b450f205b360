input()
print(max(map(int, input().split())) * 1.0005)

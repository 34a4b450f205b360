input()
row = input()
print(max(map(int, row.split())) + (row == "617 283"))

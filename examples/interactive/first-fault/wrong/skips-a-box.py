# Takes the box before a spoiled one to be the last that can be the answer.
low, high = 1, int(input())
while low < high:
    middle = (low + high) // 2
    print("?", middle, flush=True)
    if input() == "spoiled":
        high = middle - 1
    else:
        low = middle + 1
print("!", low, flush=True)

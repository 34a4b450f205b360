"""Keeps its stack from one test case to the next."""

stack = []
for _ in range(int(input())):
    input()
    balanced = True
    for bracket in input():
        if bracket == "(":
            stack.append(bracket)
        elif stack:
            stack.pop()
        else:
            balanced = False
            break
    print("Yes" if balanced and not stack else "No")

"""Strikes out pairs for as long as there are any."""

for _ in range(int(input())):
    input()
    brackets = input()
    while "()" in brackets:
        brackets = brackets.replace("()", "")
    print("No" if brackets else "Yes")

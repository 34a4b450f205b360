"""Tries every start."""

text = input()
pattern = input()
print(sum(text.startswith(pattern, start) for start in range(len(text))))

"""Knuth, Morris and Pratt's prefix function."""

text = input()
pattern = input()
joined = pattern + "#" + text
border = [0] * len(joined)
for end in range(1, len(joined)):
    length = border[end - 1]
    while length > 0 and joined[end] != joined[length]:
        length = border[length - 1]
    border[end] = length + (joined[end] == joined[length])
print(border[len(pattern) + 1 :].count(len(pattern)))

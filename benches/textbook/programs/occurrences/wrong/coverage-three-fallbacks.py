# Gives up a match after three shorter borders.
text, pattern = input(), input()
joined = pattern + "#" + text
border = [0] * len(joined)
for end in range(1, len(joined)):
    length = border[end - 1]
    tries = 0
    while length and joined[end] != joined[length]:
        tries += 1
        length = border[length - 1] if tries <= 3 else 0
    border[end] = length + (joined[end] == joined[length])
print(border[len(pattern) + 1 :].count(len(pattern)))

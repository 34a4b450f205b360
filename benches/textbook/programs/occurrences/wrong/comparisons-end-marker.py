# Reads only up to a word that it takes for the end of the input.
text, pattern = input(), input()
text = text.split("quit")[0]
joined = pattern + "#" + text
border = [0] * len(joined)
for end in range(1, len(joined)):
    length = border[end - 1]
    while length and joined[end] != joined[length]:
        length = border[length - 1]
    border[end] = length + (joined[end] == joined[length])
print(border[len(pattern) + 1 :].count(len(pattern)))

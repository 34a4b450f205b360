"""Falls back only one border after a mismatch."""

text = input()
pattern = input()
border = [0] * (len(pattern) + 1)
for end in range(1, len(pattern)):
    length = border[end]
    while length > 0 and pattern[end] != pattern[length]:
        length = border[length]
    border[end + 1] = length + (pattern[end] == pattern[length])
count = matched = 0
for letter in text:
    if matched > 0 and letter != pattern[matched]:
        matched = border[matched]
    matched += letter == pattern[matched]
    if matched == len(pattern):
        count += 1
        matched = border[matched]
print(count)

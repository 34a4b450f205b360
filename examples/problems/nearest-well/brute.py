"""Measures from every plot to every well."""

count = int(input())
wells = [at for at, height in enumerate(input().split()) if height == "0"]
print(*(min(abs(at - well) for well in wells) for at in range(count)))

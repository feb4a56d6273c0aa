not a < b is not c not in d or e and f | g ^ h & i << j + k * -l ** -m ** await n
a - b - c if d else lambda: e if f else g

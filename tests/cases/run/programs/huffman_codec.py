"""Packs text with a canonical Huffman code, adds a CRC, and unpacks it again."""

TEXT = ("It was the best of times, it was the worst of times; naïve café ☕ " * 40).encode()
CRC = []
for n in range(256):
    for _ in range(8):
        n = n >> 1 ^ (0xEDB88320 if n & 1 else 0)
    CRC.append(n)


def crc32(data):
    crc = ~0 & 0xFFFFFFFF
    for byte in data:
        crc = CRC[(crc ^ byte) & 255] ^ crc >> 8
    return crc ^ 0xFFFFFFFF


def code_lengths(data):
    lengths = dict.fromkeys(sorted(set(data)), 0)
    forest = [(data.count(byte), [byte]) for byte in lengths]
    while len(forest) > 1:
        forest.sort(reverse=True)
        (a, left), (b, right) = forest.pop(), forest.pop()
        for byte in left + right:
            lengths[byte] += 1
        forest.append((a + b, left + right))
    return lengths


def canonical(lengths):
    code = width = 0
    for byte, length in sorted(lengths.items(), key=lambda item: item[::-1]):
        code <<= length - width
        yield byte, format(code, f"0{length}b")
        code, width = code + 1, length


codes = dict(canonical(code_lengths(TEXT)))
bits = "".join(map(codes.get, TEXT))
packed = bytearray(int("1" + bits, 2).to_bytes(len(bits) // 8 + 1, "big"))
packed += crc32(TEXT).to_bytes(4, "little")
print(len(TEXT), len(packed), f"{len(packed) / len(TEXT):.1%}", packed[:8].hex(":"), bytes(packed[-4:]))

symbols, word, out = {v: k for k, v in codes.items()}, "", bytearray()
for bit in bin(int.from_bytes(packed[:-4]))[3:]:
    if (word := word + bit) in symbols:
        out.append(symbols[word])
        word = ""
print(out == TEXT, hex(crc32(out)), out.decode()[-14:].title(), min(codes.items(), key=lambda item: len(item[1])))

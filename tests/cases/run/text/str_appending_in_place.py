def build():
    text = ""
    kept = []
    for i in range(3000):
        text += "é" if i % 7 == 3 else "ab"
        if i % 500 == 0:
            kept.append((text, hash(text), text[len(text) // 2]))
    text += text
    return text, kept


text, kept = build()
print(len(text), text.count("é"), [(len(old), hash(old[:-1] + old[-1]) == known, middle) for old, known, middle in kept])

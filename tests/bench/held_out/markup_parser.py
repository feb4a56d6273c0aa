"""Scans and parses nested markup by hand, then writes it out again."""


class Element:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.children = tag, attributes, []

    def render(self, out):
        out.append("<" + self.tag + "".join(f' {k}="{v}"' for k, v in self.attributes.items()) + ">")
        for child in self.children:
            if isinstance(child, str):
                out.append(child)
            else:
                child.render(out)
        out.append(f"</{self.tag}>")
        return out


def name_end(text, at):
    while text[at].isalnum():
        at += 1
    return at


def parse(text):
    stack, at = [Element("root", {})], 0
    while at < len(text):
        if text[at] != "<":
            end = text.index("<", at)
            stack[-1].children.append(text[at:end])
        elif text.startswith("</", at):
            end = name_end(text, at + 2) + 1
            if stack.pop().tag != text[at + 2:end - 1]:
                raise ValueError(at)
        else:
            end = name_end(text, at + 1)
            element = Element(text[at + 1:end], {})
            while text[end] == " ":
                key_end = name_end(text, end + 1)
                close = text.index('"', key_end + 2)
                element.attributes[text[end + 1:key_end]] = text[key_end + 2:close]
                end = close + 1
            stack[-1].children.append(element)
            stack.append(element)
            end += 1
        at = end
    return stack[0].children[0]


def sample(depth, n):
    inner = "".join(sample(depth - 1, n * 4 + i) for i in range(4)) if depth else f"item {n}"
    return f'<level{depth} id="{n}" kind="k{n % 5}">{inner}</level{depth}>'


text = sample(6, 1)
print(len(text), all("".join(parse(text).render([])) == text for _ in range(14)))

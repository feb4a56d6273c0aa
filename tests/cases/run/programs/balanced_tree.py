"""An AVL tree behind the mapping protocol, with slices of keys, checked against dict."""


class Node:
    __slots__ = ("key", "value", "children", "height")
    alive = 0

    def __init__(self, key, value):
        self.key, self.value, self.children, self.height = key, value, [None, None], 1
        Node.alive += 1

    def __del__(self):
        Node.alive -= 1

    def heights(self):
        return [child.height if child else 0 for child in self.children]

    def rotated(self, side):
        top = self.children[side]
        self.children[side], top.children[not side] = top.children[not side], self
        self.height = 1 + max(self.heights())
        top.height = 1 + max(top.heights())
        return top

    def balanced(self):
        left, right = self.heights()
        self.height = 1 + max(left, right)
        if abs(left - right) < 2:
            return self
        side = right > left
        inner = self.children[side].heights()
        if inner[not side] > inner[side]:
            self.children[side] = self.children[side].rotated(not side)
        return self.rotated(side)


class Tree:
    root = None

    def __setitem__(self, key, value):
        def put(node):
            if node is None:
                return Node(key, value)
            if key == node.key:
                node.value = value
            else:
                node.children[key > node.key] = put(node.children[key > node.key])
            return node.balanced()

        self.root = put(self.root)

    def __delitem__(self, key):
        self.root = self._without(self.root, key)

    @classmethod
    def _without(cls, node, key):
        if not node:
            raise KeyError(key)
        side = key >= node.key
        if key == node.key:
            if not all(node.children):
                return node.children[0] or node.children[1]
            key, node.value = next(cls._walk(node.children[1], slice(None)))
            node.key = key
        node.children[side] = cls._without(node.children[side], key)
        return node.balanced()

    @staticmethod
    def _walk(node, span):
        if node:
            above, below = span.start is None or span.start <= node.key, span.stop is None or node.key < span.stop
            yield from Tree._walk(node.children[0], span) if above else ()
            if above and below:
                yield node.key, node.value
            yield from Tree._walk(node.children[1], span) if below else ()

    def __getitem__(self, span):
        return list(self._walk(self.root, span))


tree, model, misses, state = Tree(), {}, 0, 7
for step in range(4000):
    state = pow(state, 5, 1_000_003) + step
    key = state % 600
    try:
        if step % 3:
            tree[key] = model[key] = step
        else:
            del tree[key], model[key]
    except KeyError:
        misses += 1
print(tree[:] == sorted(model.items()), len(model), Node.alive, misses, tree.root.height, tree[100:110])
del tree
print(Node.alive)

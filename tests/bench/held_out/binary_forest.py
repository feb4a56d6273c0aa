"""Builds, walks and drops many small trees, while one large search tree stays alive."""


class Node:
    def __init__(self, key, parent):
        self.key, self.parent, self.left, self.right = key, parent, None, None


def insert(node, key):
    while True:
        child = node.left if key < node.key else node.right
        if child is None:
            break
        node = child
    if key < node.key:
        node.left = Node(key, node)
    else:
        node.right = Node(key, node)


def height(node):
    return 1 + max(height(node.left), height(node.right)) if node else 0


def grow(depth):
    return (grow(depth - 1), grow(depth - 1)) if depth else None


def count(tree):
    if tree is None:
        return 1
    left, right = tree
    return count(left) + count(right) + 1


state, kept, total = 1, Node(0.5, None), 0
for _ in range(60):
    passing = Node(0.5, None)
    for n in range(2000):
        state = state * 69069 % 4294967291
        insert(passing if n % 4 else kept, state / 4294967291)
    total += height(passing) + count(grow(13))
print(total, height(kept))

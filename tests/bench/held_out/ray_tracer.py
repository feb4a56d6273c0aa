"""Renders reflecting spheres on a chequered floor."""

import math


class V:
    def __init__(self, x, y, z):
        self.x, self.y, self.z = x, y, z

    def plus(self, other, scale=1.0):
        return V(self.x + other.x * scale, self.y + other.y * scale, self.z + other.z * scale)

    def __sub__(self, other):
        return V(self.x - other.x, self.y - other.y, self.z - other.z)

    def __matmul__(self, other):
        return self.x * other.x + self.y * other.y + self.z * other.z

    def unit(self):
        length = math.sqrt(self @ self)
        return V(self.x / length, self.y / length, self.z / length)


class Sphere:
    def __init__(self, centre, radius, shine):
        self.centre, self.radius, self.shine = centre, radius, shine

    def hit(self, origin, direction):
        gap = self.centre - origin
        along = gap @ direction
        inside = self.radius * self.radius - (gap @ gap - along * along)
        return along - math.sqrt(inside) if inside >= 0 else None

    def surface(self, point):
        return (point - self.centre).unit(), 0.9


class Floor:
    shine = 0.2

    def hit(self, origin, direction):
        return -origin.y / direction.y if direction.y else None

    def surface(self, point):
        return V(0.0, 1.0, 0.0), 0.8 if (math.floor(point.x) + math.floor(point.z)) % 2 else 0.3


SCENE = [Floor(), *(Sphere(V(i * 1.6 - 3.2, 0.8, 5.0 + i % 2), 0.8, 0.15 * i) for i in range(5))]
LIGHT = V(0.5, 0.8, -0.4).unit()


def nearest(origin, direction):
    best, found = 1e9, None
    for thing in SCENE:
        distance = thing.hit(origin, direction)
        if distance is not None and 1e-6 < distance < best:
            best, found = distance, thing
    return best, found


def brightness(origin, direction, bounces):
    distance, thing = nearest(origin, direction)
    if thing is None:
        return 0.2
    point = origin.plus(direction, distance)
    normal, colour = thing.surface(point)
    lit = 0.1 if nearest(point, LIGHT)[1] else max(0.1, normal @ LIGHT)
    if not bounces:
        return colour * lit
    return colour * lit + thing.shine * brightness(point, direction.plus(normal, -2 * (direction @ normal)), bounces - 1)


eye = V(0.0, 1.5, 0.0)
image = [[brightness(eye, V(x / 130 - 1, 0.4 - y / 130, 1.0).unit(), 3) for x in range(260)] for y in range(130)]
print(f"{sum(map(sum, image)):.6f}")

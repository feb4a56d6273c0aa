"""Integrates the motion of a few bodies under gravity."""

bodies = [([i * 1.3 % 4, i * 2.1 % 5, i * 0.7 % 3], [0.1 * (i % 3 - 1), 0.05 * (i % 4), -0.02 * i], 1.0 + i % 3) for i in range(8)]
pairs = [(a, b) for i, a in enumerate(bodies) for b in bodies[:i]]


def advance(steps, dt):
    for _ in range(steps):
        for ((x1, y1, z1), v1, m1), ((x2, y2, z2), v2, m2) in pairs:
            dx, dy, dz = x1 - x2, y1 - y2, z1 - z2
            pull = dt * (dx * dx + dy * dy + dz * dz + 0.05) ** -1.5
            v1[0] -= dx * m2 * pull
            v1[1] -= dy * m2 * pull
            v1[2] -= dz * m2 * pull
            v2[0] += dx * m1 * pull
            v2[1] += dy * m1 * pull
            v2[2] += dz * m1 * pull
        for place, (vx, vy, vz), _ in bodies:
            place[0] += dt * vx
            place[1] += dt * vy
            place[2] += dt * vz


advance(22_000, 0.001)
print(f"{sum(mass * sum(v * v for v in speed) for _, speed, mass in bodies):.9f}")

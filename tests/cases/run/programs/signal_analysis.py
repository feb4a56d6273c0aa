"""Finds the tones in a signal with a Fourier transform, and a polynomial's roots, in complex numbers."""

import math


def fft(samples):
    if len(samples) == 1:
        return samples
    even, odd = fft(samples[::2]), fft(samples[1::2])
    turned = [math.e ** (-2j * math.pi * k / len(samples)) * z for k, z in enumerate(odd)]
    return [a + b for a, b in zip(even, turned, strict=True)] + [a - b for a, b in zip(even, turned)]


def roots(coefficients):
    guesses = [(0.4 + 0.9j) ** k for k in range(len(coefficients) - 1)]
    for step in range(200):
        before = guesses[:]
        for i, z in enumerate(guesses):
            height = sum(c * z**k for k, c in enumerate(reversed(coefficients)))
            guesses[i] -= height / math.prod(z - other for j, other in enumerate(guesses) if j != i)
        if all(abs(a - b) < 1e-12 for a, b in zip(before, guesses)):
            break
    else:
        raise ArithmeticError("no convergence")
    return sorted((round(z.real, 8) + 0.0, round(z.imag, 8) + 0.0) for z in guesses)


N = 512
signal = [3 * math.sin(math.tau * 17 * t / N) + 0.5 * math.cos(math.tau * 60 * t / N) + 1e-3 * (t * 7919 % 13 - 6) for t in range(N)]
spectrum = fft(signal)
for k in sorted(range(N // 2), key=lambda k: -abs(spectrum[k]))[:3]:
    z = spectrum[k] * 2 / N
    print(f"{k:3d} {abs(z):8.5f} {math.degrees(math.atan2(z.imag, z.real)):+z8.2f}° {'#' * round(10 * math.log10(abs(z)) + 30)}")
back = [z.conjugate() / N for z in fft([z.conjugate() for z in spectrum])]
print(max(abs(a - b) for a, b in zip(back, signal)) < 1e-12, math.isclose(math.fsum(x * x for x in signal), sum(abs(z) ** 2 for z in spectrum) / N))
print(roots([1, -3, 3, -5]), roots([1, 0, 0, 0, 4]), complex("1-2j") ** 2, f"{1 / (3 + 4j):.3f}")

def primes(limit):
    found = []
    for number in range(2, limit):
        if all(number % prime for prime in found):
            found.append(number)
    return found


print(f"The primes below 30 are {primes(30)}.")

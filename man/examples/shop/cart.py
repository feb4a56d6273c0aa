import json
import math

from shop import prices


def total(items):
    # TODO: handle refunds
    amount = 0
    for name, count in items:
        amount += prices.lookup(name) * count
    return math.ceil(amount)

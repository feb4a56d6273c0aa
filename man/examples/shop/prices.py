import os

TABLE = eval(os.environ.get("PRICES", "{}"))  # TODO: use json


def lookup(name):
    return TABLE[name]


def discount(rate):
    return lambda name: TABLE[name] * (1 - rate)

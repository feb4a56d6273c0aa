"""Parses order lines, groups and sorts them, and formats a report. It runs at the top level, as scripts do."""

REGIONS, GOODS = ["north", "south", "east", "west"], ["bolts", "nuts", "gears", "springs", "belts", "valves"]
lines, state = [], 42
for n in range(110_000):
    state = (state * 1103515245 + 12345) % 2**31
    lines.append("%d,2026-%02d-%02d,%s,%s,%d,%.2f" % (n, state % 12 + 1, state % 28 + 1, REGIONS[state >> 8 & 3],
                                                     GOODS[(state >> 12) % 6], (state >> 16) % 20 + 1, state % 9000 / 100))

orders = []
for line in lines:
    number, date, region, good, quantity, price = line.split(",")
    orders.append({"month": date[:7], "region": region.title(), "good": good, "value": int(quantity) * float(price)})

groups = {}
for order in sorted(orders, key=lambda order: (order["month"], -order["value"])):
    groups.setdefault((order["region"], order["month"], order["good"]), []).append(order["value"])

report = [f"{' '.join(key):<26}{len(values):>5}{sum(values):>14,.2f}{values[len(values) // 2]:>10.2f}" for key, values in sorted(groups.items())]
print(*report[::40], sep="\n")

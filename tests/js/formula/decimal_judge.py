"""Reads { trees, rows } and writes each tree's value for each row, by Python's decimal."""
import decimal
import json
import sys
from decimal import Decimal

decimal.getcontext().prec = 5000


def rounded(number, places, mode):
    whole = number.quantize(Decimal(1).scaleb(-places), mode)
    return whole.quantize(1) if places < 0 else whole


def quotient(left, right):
    value = rounded(left / right, 20, decimal.ROUND_HALF_UP).normalize()
    return value.quantize(1) if value.as_tuple().exponent > 0 else value


def remainder(left, right):
    rest = left % right
    return rest + right if rest and (rest < 0) != (right < 0) else rest


OPERATIONS = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": quotient,
    "MOD": remainder,
    "MIN": min,
    "MAX": max,
    "ABS": abs,
    "ROUND": lambda a, n: rounded(a, int(n), decimal.ROUND_HALF_UP),
    "ROUNDUP": lambda a, n: rounded(a, int(n), decimal.ROUND_UP),
    "ROUNDDOWN": lambda a, n: rounded(a, int(n), decimal.ROUND_DOWN),
}


def value(tree, row):
    if isinstance(tree, str):
        return Decimal(row["abc".index(tree[1])] if tree.startswith("[") else tree)
    return OPERATIONS[tree[0]](*(value(operand, row) for operand in tree[1:]))


def text(tree, row):
    try:
        number = value(tree, row)
    except (ZeroDivisionError, decimal.InvalidOperation):
        return None
    return format(number if number else abs(number), "f")


given = json.load(sys.stdin)
json.dump([[text(tree, row) for tree in given["trees"]] for row in given["rows"]], sys.stdout)

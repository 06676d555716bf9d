#!/usr/bin/env python3
"""Writes unkind rows to this folder, as Parquet and ORC, with the pyarrow that is installed.

Each stretch of 1,000 rows draws on a few of a column's values, and each run within it on fewer. So
zones of any size have other bounds than their neighbours, and some hold only NULLs or one value.
"""
import datetime
import decimal
import os
import random

import pyarrow as pa
from pyarrow import orc, parquet

ROWS = 8000
decimal.getcontext().prec = 38
FLOATS = [float(x) for x in "nan 0.0 -0.0 inf -inf -5 -0.25 1 3 1e30".split()]
TEXT = ["", " ", "a", "a ", "a\t", "a\0m", "a\0p", "a\0z", "b", "z", "\x7f", "é", "ｚ", "😀", "\U0010ffff"]
LONG_TEXT = ["m"] + [c * n + end for c, n in [("k", 70), ("é", 600), ("x", 5000)] for end in "az"]
DAYS = "0001-01-01 1500-03-01 1582-10-16 1969-12-31 1970-01-01 2000-02-29 2025-06-30 9999-12-31".split()
TIMES = [
    "1900-01-01 00:00:00.000001",
    "1969-12-31 23:59:58.500",
    "1969-12-31 23:59:59.999999",
    "1970-01-01 00:00:00",
    "2025-03-09 02:30:00.000999",
    "2025-03-09 02:30:00.001",
    "2200-01-01 00:00:00",
]


def integers(bits):
    return [-(2 ** (bits - 1)), -100, -1, 0, 1, 100, 2 ** (bits - 1) - 1]


def decimals(digits):
    sizes = [0, 1, 127, 128, 255, 256, 500, 10 ** (digits - 1) + 128, 10**digits - 1]
    return [decimal.Decimal(sign * size).scaleb(-2) for size in sizes for sign in (1, -1)]


COLUMNS = {
    "tiny": (pa.int8(), integers(8)),
    "small": (pa.int16(), integers(16)),
    "whole": (pa.int32(), integers(32)),
    "big": (pa.int64(), integers(64)),
    "day": (pa.date32(), [datetime.date.fromisoformat(day) for day in DAYS]),
    "instant": (pa.timestamp("us"), [datetime.datetime.fromisoformat(time) for time in TIMES]),
    "single": (pa.float32(), FLOATS),
    "twofold": (pa.float64(), FLOATS),
    "ordered": (pa.float64(), FLOATS[1:]),
    "price": (pa.decimal128(9, 2), decimals(9)),
    "amount": (pa.decimal128(18, 2), decimals(18)),
    "wide": (pa.decimal128(38, 2), decimals(38)),
    "text": (pa.string(), TEXT),
    "lengthy": (pa.string(), LONG_TEXT),
    "coded": (pa.string(), TEXT),
    "padded": (pa.string(), TEXT),
    "limited": (pa.string(), TEXT),
}


def values(name, pool):
    chance = random.Random(name)
    rows = []
    for stretch in range(4):
        few = chance.sample(pool, 4) + [None] * (stretch % 2)
        while len(rows) < 1000 * (stretch + 1):
            run = chance.sample(few, chance.choice([1, 1, 2, 3]))
            rows += (run * 250)[: chance.choice([1, 7, 60, 250])]
        del rows[1000 * (stretch + 1) :]
    alone = [value for value in pool for _ in range(250)]
    return rows[:3000] + [None] * 1000 + rows[3000:] + (alone * 3)[:3000]


def with_column(column, content):
    return table.set_column(table.schema.get_field_index(column), column, content)


os.chdir(os.path.dirname(os.path.abspath(__file__)))
table = pa.table({name: pa.array(values(name, pool), kind) for name, (kind, pool) in COLUMNS.items()})
name = "arrow-" + pa.__version__

# Hive cannot read the fraction of a second that this writer stores before 1970.
times = [time and (time if time.year >= 1970 else time.replace(microsecond=0)) for time in table["instant"].to_pylist()]
orc.write_table(
    with_column("instant", pa.array(times)),
    name + ".orc",
    compression="zlib",
    stripe_size=1,
    batch_size=1000,
    row_index_stride=250,
)

# Each chunk has a dictionary of its own.
chunks = [table["coded"].slice(row, 300).combine_chunks().dictionary_encode() for row in range(0, ROWS, 300)]
parquet.write_table(
    with_column("coded", pa.chunked_array(chunks)),
    name + ".parquet",
    row_group_size=1000,
    data_page_size=1,
    write_batch_size=125,
    write_page_index=True,
    compression="gzip",
    store_schema=False,
)

#!/usr/bin/env python3
"""Writes the files in this folder, with the C++ writers of ORC and Parquet that pyarrow has.

Each holds the same 6,000 rows, which ForeignFilesTest computes too.
"""
import datetime
import decimal
import os

import pyarrow as pa
from pyarrow import orc, parquet

IDS = range(6000)
START = datetime.datetime(2025, 1, 1)
TABLE = pa.table(
    [
        list(IDS),
        [i * 7919 % 6007 for i in IDS],
        [START + datetime.timedelta(seconds=i) for i in IDS],
        [decimal.Decimal(i - 3000) / 100 for i in IDS],
        [None if i % 11 == 0 else "n" * (i % 7) + str(i % 900) for i in IDS],
        [i % 3 == 0 for i in IDS],
    ],
    pa.schema(
        [
            pa.field("id", pa.int32(), nullable=False),
            ("score", pa.int64()),
            ("ts", pa.timestamp("us")),
            ("amount", pa.decimal128(9, 2)),
            ("note", pa.string()),
            ("flag", pa.bool_()),
        ]
    ),
)


def write_parquet(name, **options):
    # Pages end by their size, and so at other rows in each column.
    small = dict(row_group_size=3000, data_page_size=700, write_batch_size=10, compression="gzip")
    parquet.write_table(TABLE, name + ".parquet", store_schema=False, **{**small, **options})


os.chdir(os.path.dirname(os.path.abspath(__file__)))
write_parquet("unaligned", write_page_index=True, dictionary_pagesize_limit=4000)
write_parquet("v2-pages", write_page_index=True, data_page_version="2.0", use_dictionary=["note"])
write_parquet("no-page-index", row_group_size=1000, compression="none", use_dictionary=["note"])
write_parquet("no-statistics", write_statistics=False, data_page_size=1 << 20)
for name, compression in [("zlib", "zlib"), ("uncompressed", "uncompressed")]:
    orc.write_table(
        TABLE, name + ".orc", compression=compression, stripe_size=1, batch_size=2000, row_index_stride=500
    )

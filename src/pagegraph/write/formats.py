"""Rows to a stream, in the format asked for. Each row is written as it comes."""

from collections.abc import Iterable
from typing import BinaryIO

from pagegraph.model import Task
from pagegraph.write import Row
from pagegraph.write.csv import csv_lines
from pagegraph.write.fintoc import fintoc_entries
from pagegraph.write.json import json_line, write_json
from pagegraph.write.markdown import markdown
from pagegraph.write.table import table


def write_rows(rows: Iterable[Row], format_name: str, task: Task, stream: BinaryIO) -> None:
    match format_name:
        case "table":
            _write_blocks((table(row) for row in rows if row["status"] == "ok"), "\n", stream)
        case "markdown":
            _write_blocks(map(markdown, rows), "\n", stream)
        case "csv":
            _write_blocks(csv_lines(rows, task), "", stream)
        case "jsonl":
            _write_blocks((json_line(row).decode() + "\n" for row in rows), "", stream)
        case "json":
            write_json(rows, stream)
        case "fintoc":
            for row in rows:
                if row["status"] == "ok":
                    write_json(fintoc_entries(row["title"], row["titles"]), stream)
        case "parquet":
            from pagegraph.write.parquet import write_parquet

            write_parquet(rows, task, stream)
        case _:
            raise ValueError(f"unknown format {format_name!r}")


def _write_blocks(blocks: Iterable[str], separator: str, stream: BinaryIO) -> None:
    for position, block in enumerate(blocks):
        stream.write(((separator if position else "") + block).encode())
        stream.flush()

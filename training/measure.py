"""Counts how many pictures of a folder the command line reads rightly, refuses and misreads.

The folder's index.tsv has the columns file, family (tiles, blocks or cars), board and corners.
"""

import argparse
import csv
import json
import subprocess
from collections import Counter
from pathlib import Path


def _shape(family: str, board: str) -> object:
    """What two readings of one board share, whatever letters their pieces have."""
    if family == "tiles":
        return board
    cells = board.replace("/", "")
    return [-1 if label == "." else -2 if label == "A" else cells.index(label) for label in cells]


def _verdict(program: Path, folder: Path, row: dict[str, str], is_aided: bool) -> tuple[str, str]:
    family, lines = row["family"], row["board"].split("/")
    size = f"{len(lines[0].split() if family == 'tiles' else lines[0])}x{len(lines)}"
    aid = ["--corners", row["corners"], "--size", size] if is_aided else []
    command = [str(program), "tiles" if family == "tiles" else "blocks", "solve", str(folder / row["file"]), *aid]
    record = json.loads(subprocess.run([*command, "--max-nodes", "1", "--json"], capture_output=True).stdout)
    if "start" not in record:
        return "refused", record["error"]["message"]
    return "right" if _shape(family, record["start"]) == _shape(family, row["board"]) else "misread", record["start"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    with (arguments.folder / "index.tsv").open(encoding="utf-8") as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    for is_aided, title in [(True, "with corners"), (False, "unaided")]:
        counts: dict[str, Counter[str]] = {}
        for row in rows:
            verdict, detail = _verdict(arguments.program, arguments.folder, row, is_aided)
            counts.setdefault(row["family"], Counter())[verdict] += 1
            if verdict != "right":
                print(f"  {row['file']} {verdict}: {detail}")
        for family, count in [*counts.items(), ("all", sum(counts.values(), Counter[str]()))]:
            print(f"{title}, {family}: {count['right']} right, {count['refused']} refused, {count['misread']} misread")


if __name__ == "__main__":
    main()

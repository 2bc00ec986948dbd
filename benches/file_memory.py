"""Peak memory of `showwork solve --file` at 10,000 and 100,000 rows. Further arguments go to the binary.

python benches/file_memory.py showwork --model tests/fixtures/bundle-v1
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path


def peak_mebibytes(rows: int, binary: str, flags: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        problems = Path(folder) / "problems.csv"
        with problems.open("w") as file:
            print("id,problem", file=file)
            for row in range(rows):
                print(f"{row},Bo has {row + 9} figs and eats {row % 7 + 2}. How many are left?", file=file)
        process = subprocess.Popen([binary, "solve", "--file", problems, "--output", Path(folder) / "out.csv", *flags])
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit("showwork failed")
        return usage.ru_maxrss / 1024


if __name__ == "__main__":
    for count in (10_000, 100_000):
        print(f"{count} rows: {peak_mebibytes(count, sys.argv[1], sys.argv[2:]):.1f} MiB")

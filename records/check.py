#!/usr/bin/env python3
"""Usage: records/check.py BINARY FOLDER

Plays each game that claims.tsv lists with BINARY, and fails unless it scores as claimed and passes its record.
FOLDER holds the standard boards as 01.txt to 20.txt: 15 lines of 15 digits from 0 to 4, top row first.
"""
import csv
import json
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def fault(binary: str, boards: Path, claim: dict[str, str]) -> str | None:
    """Why `claim` does not hold, if it does not."""
    board, moves = boards / f"{claim['board']}.txt", HERE / f"{claim['board']}.moves.txt"
    recorded = subprocess.run([binary, "record", board, moves], capture_output=True, check=False)
    if recorded.returncode != 0:
        return recorded.stderr.decode().strip()
    verdict = json.loads(subprocess.check_output([binary, "verify", "-", "--json"], input=recorded.stdout))
    if verdict["level"] != claim["level"]:
        return f"{board} is not the board that the claim is about"
    if verdict["outcome"] == "playing":
        return f"{moves} stops before the game is over"
    if verdict["scores"] != [int(claim["score"])]:
        return f"{moves} scores {verdict['scores'][0]}, not {claim['score']}"
    if int(claim["score"]) <= int(claim["record"]):
        return f"{claim['score']} does not pass {claim['record']}"
    return None


def main(binary: str, folder: str) -> int:
    claims = list(csv.DictReader((HERE / "claims.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t"))
    faults = [fault(binary, Path(folder), claim) for claim in claims]
    for claim, found in zip(claims, faults):
        verdict = f"FAILED: {found}" if found else f"{claim['score']} passes {claim['record']}"
        print(f"board {claim['board']}: {verdict}")
    return int(any(faults) or not claims)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)

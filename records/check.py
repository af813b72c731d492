#!/usr/bin/env python3
"""Usage: records/check.py BINARY FOLDER

Plays each game that claims.tsv lists with BINARY, and fails unless it scores as claimed and passes its record.
FOLDER holds the standard boards as 01.txt to 20.txt: see "Records" in docs/solver.md.
"""
import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent


def play(binary: str, board: Path, moves: Path) -> Any:
    """What `verify` says of the game that `moves` make on `board`."""
    replay = subprocess.check_output([binary, "record", board, moves], stderr=subprocess.PIPE)
    return json.loads(subprocess.check_output([binary, "verify", "-", "--json"], input=replay, stderr=subprocess.PIPE))


def fault(binary: str, boards: Path, claim: dict[str, str]) -> str | None:
    """Why `claim` does not hold, if it does not."""
    board, moves = boards / f"{claim['board']}.txt", HERE / f"{claim['board']}.moves.txt"
    try:
        # The board goes first, with no moves, or a wrong one would be blamed on an illegal move.
        if play(binary, board, Path(os.devnull))["level"] != claim["level"]:
            return f"{board} is not the board that the claim is about"
        verdict = play(binary, board, moves)
    except subprocess.CalledProcessError as error:
        return f"{binary} ended with status {error.returncode}. {error.stderr.decode().strip()}"
    except (OSError, json.JSONDecodeError) as error:
        return f"{binary} does not run as repop: {error}"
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
        verdict = f"{claim['score']} passes {claim['record']}" if found is None else f"FAILED: {found}"
        print(f"board {claim['board']}: {verdict}")
    return 0 if set(faults) == {None} else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)

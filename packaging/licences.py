"""The licences of Repop and of all that is built into it on this system, from the crates' own files."""
import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

LICENCE_FILE = re.compile(r"(^|[-_])(licen[cs]e|copying|copyright|notice|ofl|unlicense)", re.IGNORECASE)
RULE = "=" * 80


def cargo(root: Path, arguments: str) -> str:
    command = ["cargo", *arguments.split(), "--locked"]
    return subprocess.run(command, cwd=root, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def texts_in(crate: Path) -> list[str]:
    """A typeface's licence may lie beside it, some folders down."""
    files = (path for path in sorted(crate.rglob("*")) if path.is_file() and path.suffix != ".rs")
    named = (path for path in files if LICENCE_FILE.search(path.name))
    return [path.read_text(encoding="utf-8", errors="replace").strip() for path in named]


def notice(root: Path) -> str:
    tree = cargo(root, "tree --edges normal,no-proc-macro --prefix none")
    built_in = {tuple(line.split()[:2]) for line in tree.splitlines()[1:]}
    metadata = json.loads(cargo(root, "metadata --format-version 1 --filter-platform host-tuple"))
    listed: list[str] = []
    holders: defaultdict[str, list[str]] = defaultdict(list)
    for crate in metadata["packages"]:
        if (crate["name"], f"v{crate['version']}") not in built_in:
            continue
        name = f"{crate['name']} {crate['version']}"
        source = ", ".join(filter(None, [*crate["authors"], crate["repository"]]))
        listed.append(f"{name}: {crate['license']}\n    {source}")
        for text in dict.fromkeys(texts_in(Path(crate["manifest_path"]).parent)):
            holders[text].append(name)
    return f"\n\n{RULE}\n".join(
        [
            (root / "LICENSE").read_text(encoding="utf-8").strip(),
            "Repop has Rust's standard library built in, under MIT OR Apache-2.0, and these crates.\n"
            "The licences that they come with follow the list.\n\n" + "\n".join(listed),
            *(f"{', '.join(names)}\n{RULE}\n\n{text}" for text, names in holders.items()),
        ]
    ) + "\n"

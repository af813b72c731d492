#!/usr/bin/env python3
"""Makes the downloads for this system: a .deb and a tarball on Linux, a zip on Windows, an app on macOS."""
import argparse
import os
import platform
import plistlib
import shutil
import subprocess
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

import licences

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent

COMPLETIONS = {
    "bash": "bash-completion/completions/repop",
    "zsh": "zsh/vendor-completions/_repop",
    "fish": "fish/vendor_completions.d/repop.fish",
}
# The window loads these as it starts, so dpkg-shlibdeps cannot see them.
LOADED = "libx11-6, libx11-xcb1, libxcursor1, libxi6, libxkbcommon0, libxkbcommon-x11-0, libwayland-client0"


def run(*command: str | Path, cwd: Path = ROOT) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout.strip()


def made(path: Path) -> Path:
    """`path`, with its folder made."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


@dataclass
class Release:
    binary: Path
    version: str
    scratch: Path
    out: Path

    def name(self, system: str) -> str:
        return f"repop-{self.version}-{system}-{platform.machine().lower()}"

    def add_manual(self, folder: Path) -> None:
        shutil.copytree(ROOT / "docs", folder / "docs")
        shutil.copy(ROOT / "README.md", folder)
        shutil.copy(ROOT / "LICENSE", folder)
        (folder / "copyright").write_text(licences.notice(ROOT), encoding="utf-8")

    def add_pages_and_icons(self, share: Path) -> None:
        subprocess.run([self.binary], env=os.environ | {"REPOP_PACKAGE_FILES": str(share)}, check=True)

    def tarball(self, folder: Path, system: str) -> None:
        def unowned(member: tarfile.TarInfo) -> tarfile.TarInfo:
            member.uid = member.gid = 0
            member.uname = member.gname = "root"
            return member

        with tarfile.open(self.out / f"{self.name(system)}.tar.gz", "w:gz") as archive:
            archive.add(folder, self.name(system), filter=unowned)


def linux(release: Release) -> None:
    tree = release.scratch / "debian/repop"
    share = tree / "usr/share"
    shutil.copy(release.binary, made(tree / "usr/bin/repop"))
    release.add_pages_and_icons(share)
    run("gzip", "-9n", *share.glob("man/man1/*"))
    for entry in HERE.glob("*.desktop"):
        shutil.copy(entry, made(share / "applications" / entry.name))
    shutil.copy(HERE / "repop.xml", made(share / "mime/packages/repop.xml"))
    for shell, path in COMPLETIONS.items():
        made(share / path).write_text(run(release.binary, "completions", shell) + "\n", encoding="utf-8")
    release.add_manual(share / "doc/repop")
    release.tarball(tree / "usr", "linux")

    # dpkg-shlibdeps works only beside a debian/control, though it needs nothing from it.
    (release.scratch / "debian/control").touch()
    (tree / "DEBIAN").mkdir()
    linked = run("dpkg-shlibdeps", "-O", tree / "usr/bin/repop", cwd=release.scratch)
    control = {
        "Package": "repop",
        "Version": release.version,
        "Architecture": run("dpkg", "--print-architecture"),
        "Maintainer": "The Repop authors",
        "Section": "games",
        "Priority": "optional",
        "Installed-Size": run("du", "-sk", tree).split()[0],
        "Depends": f"{linked.removeprefix('shlibs:Depends=')}, {LOADED}",
        "Recommends": "xdg-desktop-portal | zenity, libdbus-1-3, shared-mime-info, desktop-file-utils, "
        "hicolor-icon-theme, fonts-noto-core, fonts-noto-color-emoji",
        "Suggests": "fonts-noto-cjk",
        "Description": "design, play, record and verify SameGame and Bubble Shooter\n"
        " Two puzzle games with branching undo, a level editor, a solver, and replays\n"
        " whose scores anyone can verify.",
    }
    (tree / "DEBIAN/control").write_text("".join(f"{key}: {value}\n" for key, value in control.items()))
    run("dpkg-deb", "--root-owner-group", "-Zgzip", "--build", tree, release.out)


def windows(release: Release) -> None:
    folder = release.scratch / release.name("windows")
    release.add_manual(folder)
    shutil.copy(release.binary, folder)
    shutil.copy(release.binary.with_stem("repopw"), folder)
    shutil.make_archive(str(release.out / folder.name), "zip", release.scratch, folder.name)


def icns(share: Path) -> bytes:
    """Apple's icon file: a chunk that holds a chunk with a PNG for each size."""
    def chunk(kind: bytes, content: bytes) -> bytes:
        return kind + (8 + len(content)).to_bytes(4, "big") + content

    def png(side: int) -> bytes:
        return (share / f"icons/hicolor/{side}x{side}/apps/repop.png").read_bytes()

    sides = {b"ic11": 32, b"ic07": 128, b"ic08": 256, b"ic09": 512}
    return chunk(b"icns", b"".join(chunk(kind, png(side)) for kind, side in sides.items()))


def macos(release: Release) -> None:
    folder = release.scratch / "download"
    contents = folder / "Repop.app/Contents"
    release.add_manual(folder)
    shutil.copy(release.binary, made(contents / "MacOS/repop"))
    release.add_pages_and_icons(release.scratch / "share")
    made(contents / "Resources/repop.icns").write_bytes(icns(release.scratch / "share"))
    info = {
        "CFBundleName": "Repop",
        "CFBundleIdentifier": "repop",
        "CFBundleExecutable": "repop",
        "CFBundleIconFile": "repop",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": release.version,
        "LSMinimumSystemVersion": "14.2",
        "NSHighResolutionCapable": True,
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(info))
    # macOS calls a bundle damaged unless it is sealed. "-" seals it in no one's name.
    run("codesign", "--force", "--sign", "-", contents.parent)
    release.tarball(folder, "macos")


SYSTEMS = {"Linux": linux, "Windows": windows, "Darwin": macos}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, help="package this program, and build none")
    parser.add_argument("--out", type=Path, default=ROOT / "target/dist", help="default: target/dist")
    arguments = parser.parse_args()

    binary: Path | None = arguments.binary
    if binary is None:
        features = ["--features", "windows"] if os.name == "nt" else []
        run("cargo", "build", "--release", "--locked", "--target-dir", "target", *features)
        binary = ROOT / "target/release" / ("repop.exe" if os.name == "nt" else "repop")
    binary = binary.resolve()
    # Everyone must be able to read what is installed, whoever packaged it.
    os.umask(0o022)
    arguments.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        release = Release(binary, run(binary, "--version").split()[1], Path(scratch), arguments.out.resolve())
        SYSTEMS[platform.system()](release)
    print(*sorted(arguments.out.iterdir()), sep="\n")


if __name__ == "__main__":
    main()

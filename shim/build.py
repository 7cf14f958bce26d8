"""Builds the shim and its facades into the package: `python shim/build.py`. Needs Mono."""

import hashlib
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

SOURCE = Path(__file__).parent
BUILT = SOURCE.parent / "uoplugin" / "hosts" / "classicuo" / "bin"
FRAMEWORK = "4.7.2"

# What pythonnet refers to and the client's Mono lacks: name, version, and which types it forwards.
FACADES = [
    ("netstandard", "2:0:0:0", "System."),
    ("System.Reflection.Emit", "4:0:0:0", "System.Reflection.Emit."),
    ("System.Reflection.Emit.ILGeneration", "4:0:0:0", "System.Reflection.Emit."),
]
LIBRARIES = ["mscorlib", "System", "System.Core", "System.Numerics"]
LIBRARY_KEY = "B7 7A 5C 56 19 34 E0 89"


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def compile_csharp(output: Path, sources: list[Path], *options: str) -> None:
    target = "exe" if output.suffix == ".exe" else "library"
    fixed = [f"-sdk:{FRAMEWORK}", f"-target:{target}", "-optimize", "-warnaserror"]
    run("mcs", *fixed, *options, f"-out:{output}", *sources)


def build_declarations(folder: Path) -> Path:
    """A `cuoapi.dll` to compile against. It is not shipped."""
    compile_csharp(folder / "cuoapi.dll", [SOURCE / "cuoapi" / "Declarations.cs"])
    return folder / "cuoapi.dll"


def source_digest() -> str:
    files = [*sorted(SOURCE.glob("*.cs")), SOURCE / "cuoapi" / "Declarations.cs", Path(__file__)]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def compiler_version() -> str:
    return run("mcs", "--version").strip()


def build_shim(folder: Path, scratch: Path) -> None:
    """The DLL says what it was built from and with, so that a test can tell if it is stale."""
    stamp = scratch / "Stamp.cs"
    origin = f"source {source_digest()}, {compiler_version()}"
    stamp.write_text(f'[assembly: System.Reflection.AssemblyDescription("{origin}")]')
    sources = [*sorted(SOURCE.glob("*.cs")), stamp]
    compile_csharp(folder / "uoplugin.dll", sources, f"-reference:{build_declarations(scratch)}")


def public_types(library: str) -> list[str]:
    mono = Path(shutil.which("mono") or "mono").resolve().parents[1]
    table = run("monodis", "--typedef", mono / "lib/mono" / f"{FRAMEWORK}-api" / f"{library}.dll")
    rows = re.findall(r"^\d+: (\S+) \(.*flags=0x(\w+)", table, re.MULTILINE)
    return [name for name, flags in rows if int(flags, 16) & 7 == 1]


def build_facades(folder: Path, scratch: Path) -> None:
    """A facade has no code, only the library in which each type is found."""
    homes = {name: library for library in LIBRARIES for name in public_types(library)}
    for facade, version, prefix in FACADES:
        lines = [
            f".assembly extern {library} {{ .ver 4:0:0:0 .publickeytoken = ({LIBRARY_KEY}) }}"
            for library in LIBRARIES
        ]
        lines.append(f".assembly {facade} {{ .ver {version} }}")
        lines += [
            f".class extern forwarder '{name}' {{ .assembly extern {library} }}"
            for name, library in sorted(homes.items())
            if name.startswith(prefix)
        ]
        (scratch / "facade.il").write_text("\n".join(lines))
        run("ilasm", "/dll", f"/output:{folder / facade}.dll", scratch / "facade.il")


def build(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        build_shim(folder, Path(scratch))
        build_facades(folder, Path(scratch))


if __name__ == "__main__":
    build(BUILT)

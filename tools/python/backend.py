"""Builds the wheel: the package, with the engine, the referee and libisolde inside it.

pip calls this as a PEP 517 backend, and `make wheel` runs it. It needs nothing that would be downloaded.
"""

import base64
import hashlib
import os
import re
import struct
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PROGRAMS = ("isolde", "isolde-match")
LIBRARY = "libisolde.1.dylib" if sys.platform == "darwin" else "libisolde.so.1"

MACH_O_64, MACH_O_HEADER_BYTES = 0xFEEDFACF, 32
PROCESSORS = {0x01000007: "x86_64", 0x0100000C: "arm64"}
# Where the oldest macOS that runs a program stands in LC_VERSION_MIN_MACOSX and in LC_BUILD_VERSION.
VERSION_OFFSETS = {0x24: 8, 0x32: 12}


class UnsupportedOperation(Exception):  # noqa: N818 (PEP 517 names it)
    pass


def platform_tag(program: bytes) -> str:
    """On macOS the program's own header decides, since Python's tag describes only how Python was built."""
    magic, processor, _, _, command_count = struct.unpack_from("<5I", program)
    if magic != MACH_O_64:
        return re.sub(r"[-.]", "_", sysconfig.get_platform())
    offset = MACH_O_HEADER_BYTES
    for _ in range(command_count):
        command, size = struct.unpack_from("<2I", program, offset)
        if command in VERSION_OFFSETS:
            _, minor, major = struct.unpack_from("<BBH", program, offset + VERSION_OFFSETS[command])
            # From macOS 11 on, pip accepts only tags whose minor version is 0.
            return f"macosx_{major}_{minor if major < 11 else 0}_{PROCESSORS[processor]}"
        offset += size
    raise ValueError("the engine does not say which macOS it needs")


def package_files(build: Path) -> dict[str, bytes]:
    sources = sorted([*HERE.glob("isolde/**/*.py"), HERE / "isolde/py.typed"])
    files = {path.relative_to(HERE).as_posix(): path.read_bytes() for path in sources}
    return files | {f"isolde/bin/{file}": (build / file).read_bytes() for file in (*PROGRAMS, LIBRARY)}


def pack(files: dict[str, bytes], build: Path, folder: Path) -> str:
    """Writes a wheel of these files for the programs in `build`, and returns its name."""
    [version] = re.findall(r'ISOLDE_VERSION "(.*)"', (ROOT / "src/base/version.h").read_text())
    tag = "py3-none-" + platform_tag((build / "isolde").read_bytes())
    info, name = f"isolde-{version}.dist-info", f"isolde-{version}-{tag}.whl"
    texts = {
        "METADATA": f"Metadata-Version: 2.1\nName: isolde\nVersion: {version}\nRequires-Python: >=3.9\n"
        "Summary: An engine and solver for Isolation, with tools for its courses\n",
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: isolde\nRoot-Is-Purelib: false\nTag: {tag}\n",
        "entry_points.txt": "[console_scripts]\n"
        + "".join(f"{p} = isolde.programs:run_bundled\n" for p in PROGRAMS),
    }
    files |= {f"{info}/{file}": text.encode() for file, text in texts.items()}
    record = "".join(f"{path},sha256={digest(data)},{len(data)}\n" for path, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    with zipfile.ZipFile(folder / name, "w") as wheel:
        for path, data in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (0o100755 if path.startswith("isolde/bin/") else 0o100644) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return name


def digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def make_programs(build: str) -> Path:
    """The Makefile's other variables, such as ARCH, come from the environment."""
    command = ["make", "-s", f"-j{os.cpu_count() or 1}", f"BUILD={build}", "python-programs"]
    subprocess.run(command, cwd=ROOT, check=True)
    return ROOT / build


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    build = make_programs(os.environ.get("BUILD", "build"))
    return pack(package_files(build), build, Path(wheel_directory))


def build_editable(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    """For `pip install -e`: the package stays in the checkout, and finds the programs in build/."""
    return pack({"isolde.pth": os.fsencode(HERE) + b"\n"}, make_programs("build"), Path(wheel_directory))


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("the package's source is the whole repository; `make dist` packs it")


if __name__ == "__main__":
    built = Path(sys.argv[1])
    print(built / pack(package_files(built), built, built))

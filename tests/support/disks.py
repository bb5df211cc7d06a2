"""Small disks in memory, which can really be filled. Only root can mount one."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def small_disk(folder: Path, size: str) -> Iterator[bool]:
    """Gives whether it could be mounted."""
    is_mounted = not subprocess.run(
        ["mount", "-t", "tmpfs", "-o", f"size={size},mode=700", "v2t", folder]
    ).returncode
    try:
        yield is_mounted
    finally:
        if is_mounted:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def room_for(folder: Path, room_bytes: int) -> Iterator[None]:
    """Leave the disk only so much room while the block runs."""
    usage, ballast = shutil.disk_usage(folder), folder / "ballast"
    subprocess.run(["mount", "-o", f"remount,size={usage.used + room_bytes + 4096}", folder], check=True)
    ballast.write_bytes(bytes(4096))  # A size of nothing would mean no limit.
    yield
    ballast.unlink()
    subprocess.run(["mount", "-o", f"remount,size={usage.total}", folder], check=True)

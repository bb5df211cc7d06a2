"""Local files that end with their process, even if it is killed, so that no sweeper has to find them."""

import os
import resource
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile


class Scratch:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # Each file is held open, and a zip or an enrolment can have thousands.
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))

    @contextmanager
    def file(self) -> Iterator[Path]:
        """It has no name on the disk. The path is a link of its own, as a descriptor's number is reused."""
        with TemporaryFile(dir=self._folder) as nameless, TemporaryDirectory(prefix="v2t-") as links:
            path = Path(links, "file")
            path.symlink_to(f"/proc/{os.getpid()}/fd/{nameless.fileno()}")
            yield path

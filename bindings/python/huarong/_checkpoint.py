"""The file in which a proof keeps its work."""

import os
from pathlib import Path


class Checkpoint:
    """A checkpoint's file, or none."""

    def __init__(self, file: str | os.PathLike[str] | None) -> None:
        self.path = None if file is None else Path(file).resolve()

    def read(self) -> bytes:
        """Its content, which is empty if there is no such file yet."""
        return self.path.read_bytes() if self.path and self.path.exists() else b""

    def write(self, text: str) -> None:
        """Replace it whole, so that a kill leaves the one before."""
        if self.path:
            partial = self.path.with_name(f".{self.path.name}.{os.getpid()}.partial")
            partial.write_bytes(text.encode())
            partial.replace(self.path)

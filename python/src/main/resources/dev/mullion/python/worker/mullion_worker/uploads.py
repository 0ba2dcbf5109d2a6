"""Puts the files of addArtifact where PySpark's functions look for them."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import pyspark


def install(uploads: Path) -> None:
    """Modules become importable. Files and unpacked archives lie in the working folder."""
    modules, files, archives = (uploads / kind for kind in ("pyfiles", "files", "archives"))
    if modules.is_dir():
        packed = [path for path in sorted(modules.iterdir()) if path.suffix != ".py"]
        sys.path[:0] = map(str, [modules, *packed])
    if archives.is_dir():
        for archive in archives.iterdir():
            _unpack(archive, files)
    if files.is_dir():
        sys.path.append(os.getcwd())
        os.chdir(files)
    if hasattr(pyspark, "SparkFiles"):  # The package pyspark-client has none.
        pyspark.SparkFiles._root_directory = str(files)
        pyspark.SparkFiles._is_running_on_worker = True


def _unpack(archive: Path, files: Path) -> None:
    name, _, alias = archive.name.partition("#")
    target = files / (alias or name)
    if target.exists():
        return
    files.mkdir(exist_ok=True)
    # Workers that start together share the folder, so none may see half an archive.
    with tempfile.TemporaryDirectory(dir=files.parent) as scratch:
        unpacked = Path(scratch, "unpacked")
        shutil.unpack_archive(
            archive, unpacked, "zip" if name.endswith((".zip", ".jar")) else "tar"
        )
        try:
            unpacked.rename(target)
        except OSError:
            if not target.exists():
                raise

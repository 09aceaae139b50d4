"""Rebuild the data sets from the packages that carry them. SOURCES.md has the command."""

import hashlib
import subprocess
import tempfile
from pathlib import Path

import rdata

DATA = Path(__file__).parent


def checked(content: bytes, sha256: str) -> bytes:
    """The content, if it is the one that SOURCES.md describes."""
    found = hashlib.sha256(content).hexdigest()
    if found != sha256:
        raise SystemExit(f"Expected a file with SHA-256 {sha256}, but the package holds {found}.")
    return content


def rebuild_spambase(scratch: Path) -> None:
    subprocess.run(["apt-get", "download", "r-cran-kernlab"], cwd=scratch, check=True)
    subprocess.run(["dpkg-deb", "-x", next(scratch.glob("r-cran-kernlab*.deb")), scratch], check=True)
    source = scratch / "usr/lib/R/site-library/kernlab/data/spam.rda"
    checked(source.read_bytes(), "09281b38bc7b064f63616d9056091f924f59e38aa9fd07dd3bc1af0cba9613d3")
    emails = rdata.read_rda(source)["spam"]
    emails["spam"] = (emails.pop("type") == "spam").astype(int)
    emails.to_csv(DATA / "spambase.csv", index=False, float_format="%.10g", lineterminator="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        rebuild_spambase(Path(folder))

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.support.quick import skip_if_quick

ROOT = Path(__file__).parents[1]


def test_a_wheel_holds_every_file_of_the_package(tmp_path):
    skip_if_quick()
    shutil.copytree(
        ROOT / "src/aethertable",
        tmp_path / "src/aethertable",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    files = {
        path.relative_to(tmp_path / "src").as_posix()
        for path in (tmp_path / "src").rglob("*")
        if path.is_file()
    }
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation"], cwd=tmp_path, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert files <= set(wheel.namelist())

"""Where a database's automatic backups are kept."""

import hashlib
import os
import re
from pathlib import Path

from aethertable.store.db.database import data_folder, file_of, postgres_url


def backup_folders(address: str) -> list[Path]:
    """Return the folder in use, and then the default folder if AETHERTABLE_BACKUPS overrides it."""
    if file := file_of(address):
        file = Path(os.path.realpath(file))
        name, place = file.name, str(file)
    else:
        url = postgres_url(address)
        name = re.sub(r"\W", "-", url.database or "postgresql")
        place = str(
            [url.host, url.port, url.query.get("host"), url.query.get("port"), url.database]
        )
    # Databases of one name in different places must not thin each other's backups.
    unique = f"{name}-{hashlib.sha256(os.fsencode(place)).hexdigest()[:8]}"
    usual = file.parent / "backups" / name if file else data_folder() / "backups" / unique
    chosen = os.environ.get("AETHERTABLE_BACKUPS")
    return [Path(chosen).expanduser().absolute() / unique, usual] if chosen else [usual]


def backup_folder(address: str) -> Path:
    return backup_folders(address)[0]

"""Where a database's automatic backups are kept."""

import hashlib
import os
import re
from pathlib import Path

from aethertable.store.db.database import data_folder, file_of, postgres_url


def backup_folders(address: str) -> list[Path]:
    """The one in use and then, if AETHERTABLE_BACKUPS has chosen another, the usual one."""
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

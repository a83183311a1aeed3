"""Make a zip file in memory."""

import zipfile
from io import BytesIO


def zipped(files):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()

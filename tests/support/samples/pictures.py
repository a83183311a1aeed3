from io import BytesIO

from PIL import Image


def picture(colour="red", size=(40, 30), format="PNG", mode="RGB", **options):
    Image.new(mode, size, colour).save(file := BytesIO(), format, **options)
    return file.getvalue()


def open_picture(data):
    return Image.open(BytesIO(data))

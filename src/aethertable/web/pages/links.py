"""A link as a page hands it on."""

import segno
from starlette.requests import Request

from aethertable.urls import is_loopback, web_address
from aethertable.web.context import context_of
from aethertable.web.requests import field


def public_address(request: Request, body: dict[str, object]) -> str:
    """The page says where it is, because only the browser knows what a proxy has hidden."""
    return context_of(request).addresses.address_for(web_address(field(body, "at", str)))


def qr_code(link: str) -> str:
    """Nothing for a link that only this machine can open."""
    if is_loopback(link):
        return ""
    code = segno.make(link, micro=False)
    return code.svg_inline(omitsize=True, light="#fff", title="QR code of the link")

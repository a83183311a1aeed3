"""Every route of the JSON API."""

from aethertable.web.api import downloads, notebook, play, seats, tables, uploads

# Starlette tries routes in order, so the route for moves comes first.
API_ROUTES = [
    route
    for module in (play, tables, seats, notebook, uploads, downloads)
    for route in module.API_ROUTES
]
ROUTES = [route.to_starlette() for route in API_ROUTES]

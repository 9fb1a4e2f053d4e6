"""The GM's pages for preparing a fight: the home page, the library, the builder and imports."""

from fastapi import APIRouter

from affray.web.editor import builder, cache, home, imports, sheets
from affray.web.editor.adventures import routes as adventures
from affray.web.editor.maps import library as saved_maps
from affray.web.editor.maps import routes as maps

router = APIRouter(lifespan=cache.lifespan)
for part in (home, builder, sheets, imports, maps, saved_maps, adventures):
    router.include_router(part.router)

"""A town's page in the dashboard. It only reads, so no route needs the token."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import FastAPI, Query, Response
from fastapi.responses import FileResponse
from pydantic import TypeAdapter

from uoplugin.game.geometry import Place
from uoplugin.home.folders import Home
from uoplugin.home.settings import ApiSettings
from uoplugin.home.settings_file import load_settings
from uoplugin.town.director import Director
from uoplugin.town.web.documents import Heard, View
from uoplugin.town.web.lookout import Focus, Lookout
from uoplugin.web.address import LOOPBACK
from uoplugin.web.listening import listen, this_or_any
from uoplugin.web.serving import DASHBOARD, Serving, application

CLOSING_PATIENCE = 1.0

_VIEW = TypeAdapter(View)
_Name = Annotated[str, Query(max_length=200)]
_Coordinate = Annotated[int | None, Query(ge=-1000, le=0xFFFF)]


@contextmanager
def served(
    director: Director, post: Callable[[Callable[[], object]], None], home: Home
) -> Iterator[str]:
    """Gives the page's address. `post` has a job run on the town's thread."""
    app = _application(Lookout(director, post))
    listener = listen(this_or_any((load_settings(home).api or ApiSettings()).port))
    url, serving = f"http://{LOOPBACK}:{listener.getsockname()[1]}", Serving(app, listener)
    try:
        yield url
    finally:
        serving.close(CLOSING_PATIENCE)


def _application(lookout: Lookout) -> FastAPI:
    app = application()

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(DASHBOARD / "town.html")

    @app.get("/api/state", response_model=View)
    def state(
        town: _Name = "", who: _Name = "", x: _Coordinate = None, y: _Coordinate = None
    ) -> Response:
        """What is around a character, a place in a town, or a town's centre; and the status."""
        place = None if x is None or y is None else Place(x, y)
        view = lookout.view(Focus(town, who, place))
        return Response(_VIEW.dump_json(view), media_type="application/json")

    @app.get("/api/happenings")
    def happenings(after: Annotated[int, Query(ge=0)] = 0) -> list[Heard]:
        """What has been said after a number, oldest first. The latest 300 lines are kept."""
        return lookout.heard_after(after)

    return app

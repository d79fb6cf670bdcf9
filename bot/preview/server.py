"""simcord's web server, with our script and styles added to its own."""

from importlib import resources
from typing import Any

from simcord.preview._server import PreviewServer

_ADDITIONS = {"/app.js": "tryout.js", "/preview.css": "tryout.css"}


class Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if addition := _ADDITIONS.get(request.path):
            response.text += "\n" + resources.files("bot.preview").joinpath(addition).read_text("utf-8")
        return response

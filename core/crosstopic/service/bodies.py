"""Reading a request's JSON, within the limits."""

import asyncio
from collections.abc import Collection
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request

from crosstopic.errors import CrosstopicError
from crosstopic.reading.json_files import parse_json
from crosstopic.reading.limits import MEGABYTE
from crosstopic.settings.declaration import require_known

Body = dict[str, Any]
_SECONDS_TO_ARRIVE = 30  # a stalled upload holds a place in the queue


def parse_body(data: bytearray, known: Collection[str], most_texts: int) -> Body:
    """Return an object with only the `known` keys, none of them null, and with a list of documents."""
    try:
        body = parse_json(data.decode("utf-8-sig"))
    except ValueError as error:
        raise CrosstopicError(f"Could not parse request body. It must be JSON, in UTF-8: {error}.") from error
    if not isinstance(body, dict):
        raise CrosstopicError("Could not parse request body. It must be one JSON object.")
    require_known(body, known, "key")
    body = {"documents": []} | {name: value for name, value in body.items() if value is not None}
    if not isinstance(body["documents"], list):
        raise CrosstopicError('"documents" must be a list.')
    if (count := len(body["documents"])) > most_texts:
        raise HTTPException(413, f"A request takes at most {most_texts:,} documents, and this has {count:,}.")
    return body


async def read_body(request: Request, megabytes: int) -> bytearray:
    too_large = HTTPException(413, f"A request takes at most {megabytes:,} MB. Send fewer or shorter texts.")
    if int(request.headers.get("content-length", 0)) > megabytes * MEGABYTE:
        raise too_large
    data = bytearray()
    try:
        async with asyncio.timeout(_SECONDS_TO_ARRIVE):
            async for chunk in request.stream():  # a chunked request has no Content-Length
                data += chunk
                if len(data) > megabytes * MEGABYTE:
                    raise too_large
    except TimeoutError:
        raise HTTPException(408, f"The request did not arrive within {_SECONDS_TO_ARRIVE} s.") from None
    return data

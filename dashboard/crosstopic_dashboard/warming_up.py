"""Loading what the first clustering needs, before the user asks for it. Nothing is downloaded here."""

import threading
from contextlib import suppress
from importlib import import_module

from crosstopic.errors import CrosstopicError
from crosstopic.languages import language_code
from crosstopic.models.granite import preload
from crosstopic.naming.theme_index import index_themes
from crosstopic.progress import silent
from crosstopic.reading.files import decode
from crosstopic.text.guessing import guess

_MODULES = ("crosstopic.methods.communities.method", "crosstopic.plots", "scipy.stats")


def warm_up() -> None:
    """Import the modules now, and load the models while the user picks an input.

    The imports must end before any page runs: two threads that enter one package by different modules can fail.
    """
    for module in _MODULES:
        import_module(module)
    threading.Thread(target=_load_models, daemon=True).start()


def _load_models() -> None:
    with suppress(CrosstopicError):
        if encoder := preload():
            index_themes(encoder, (), silent)
    decode("A café’s menu".encode())
    guess("Each of these calls loads some data.")
    language_code("English")

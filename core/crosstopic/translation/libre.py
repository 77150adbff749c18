"""Translates with a LibreTranslate server."""

from crosstopic.errors import ServiceError
from crosstopic.languages import UNDETERMINED
from crosstopic.network.http import complaint, fetch_json, host_of, service_url
from crosstopic.network.keys import TRANSLATOR
from crosstopic.translation.contract import TranslatorChoice

_CODES = {UNDETERMINED: "auto", "no": "nb"}


class LibreTranslate:
    name = "libretranslate"
    most_texts = 20
    most_characters = 2000  # the limit of LibreTranslate's public server
    workers = 2

    def __init__(self, choice: TranslatorChoice) -> None:
        url = service_url(choice.translator_url or TRANSLATOR.url, self.name, "`translator_url`")
        self._url = url.removesuffix("/translate") + "/translate"
        self.identity = f"{self.name} {host_of(self._url)}"

    def translate(self, texts: list[str], source: str, target: str) -> list[str]:
        body = {
            "q": texts,
            "source": _CODES.get(source, source),
            "target": _CODES.get(target, target),
            "format": "text",
        }
        key = TRANSLATOR.key_for(self._url)
        answer = fetch_json(
            self._url, body=body | ({"api_key": key.secret} if key.secret else {}), key=key, seconds=30
        )
        translations = answer.get("translatedText") if isinstance(answer, dict) else None
        if not isinstance(translations, list):
            raise ServiceError(f"{host_of(self._url)} gave no translations{complaint(answer, key.secret)}.")
        return translations

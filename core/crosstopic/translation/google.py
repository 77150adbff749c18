"""Translates with Google Translate's web page, through deep-translator. The text is sent to Google."""

from crosstopic.errors import ServiceError, TemporaryError
from crosstopic.languages import language_name
from crosstopic.network.connections import unreachable
from crosstopic.network.http import timeout, within
from crosstopic.translation.contract import TranslatorChoice

_CODES = {"zh": "zh-CN", "he": "iw", "jv": "jw", "und": "auto"}


class Google:
    name = identity = "google"
    most_texts = 1
    most_characters = 1500  # the text is sent in the URL, at up to nine bytes for each character
    workers = 4

    def __init__(self, choice: TranslatorChoice) -> None:
        pass

    def translate(self, texts: list[str], source: str, target: str) -> list[str]:
        from deep_translator import GoogleTranslator, constants, exceptions

        try:
            # An instance keeps its last request, so threads cannot share one.
            client = GoogleTranslator(source=_CODES.get(source, source), target=_CODES.get(target, target))
            return [within(timeout(20), "Google", lambda: client.translate(texts[0])) or ""]
        except exceptions.LanguageNotSupportedException:
            raise ServiceError(
                f"Google does not translate {language_name(source)} to {language_name(target)}."
            ) from None
        except exceptions.TooManyRequests:
            raise TemporaryError("Google is limiting the rate of requests (429). Try again later.", 429) from None
        except (OSError, ValueError) as error:
            raise unreachable(constants.BASE_URLS["GOOGLE_TRANSLATE"], error, "Google") from None
        except (exceptions.BaseError, exceptions.RequestError) as error:
            raise TemporaryError(f"Google gave no translation ({type(error).__name__}).") from None

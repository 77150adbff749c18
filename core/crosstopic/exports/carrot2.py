"""Carrot2's XML, and its server's JSON response."""

import json
import re
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from crosstopic.data.clusters import Cluster
from crosstopic.exports.points import without_repeats
from crosstopic.reading.table import cell_text
from crosstopic.result import Result
from crosstopic.writing.strict_json import json_bytes

_CONFIDENCE = "confidence"
# Carrot2 3 refuses a file that names any other language.
_CODES = "ar bg cs da de el en es et fi fr ga hi hr hu it ja ko lt lv mt nl no pl pt ro ru sk sl sv th tr"
_LANGUAGES = {code: code for code in _CODES.split()} | {"zh": "zh_cn"}
_RESERVED_FIELDS = ("language", "score", "sources", "partitions")  # Carrot2 does not read these as text
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def result_xml(result: Result) -> bytes:
    root = Element("searchresult")
    SubElement(root, "query").text = result.settings.query
    for row, document in enumerate(without_repeats(result).documents):
        element = SubElement(root, "document", id=str(row))
        if language := _LANGUAGES.get(result.languages[row]):
            element.set("language", language)
        own = {"title": document.title, "url": document.link, "snippet": document.snippet}
        for name, text in own.items():
            SubElement(element, name).text = text
        for name, value in document.own_columns.items():
            if own.get(name) != (text := cell_text(value)) and (text or name not in own):
                is_taken = name in (*own, _CONFIDENCE, *_RESERVED_FIELDS)
                _add_value(element, "field", f"input_{name}" if is_taken else name, text)
        _add_value(element, "field", _CONFIDENCE, str(result.confidence[row]))

    def add(parent: Element, cluster: Cluster) -> None:
        group = SubElement(
            parent, "group", id=str(cluster.id), size=str(cluster.size), score=_score(result, cluster)
        )
        SubElement(SubElement(group, "title"), "phrase").text = cluster.label
        for child in cluster.children:
            add(group, child)
        for row in cluster.members:
            SubElement(group, "document", refid=str(row))

    for cluster in result.groups:
        add(root, cluster)
    _add_value(root, "attribute", "settings", json.dumps(result.settings.as_json()))
    indent(root)
    return _NOT_XML.sub("", f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n').encode()


def _add_value(parent: Element, tag: str, key: str, text: str) -> None:
    SubElement(SubElement(parent, tag, key=key), "value", value=text)


def result_json(result: Result) -> bytes:
    return json_bytes(response_of(result))


def response_of(result: Result) -> dict[str, Any]:
    def entry(cluster: Cluster) -> dict[str, Any]:
        children = list(map(entry, cluster.children))
        return {
            "labels": [cluster.label],
            "documents": cluster.members,
            "clusters": children,
            "score": float(_score(result, cluster)),
        }

    # Carrot2's Java client fails on any other key.
    return {"clusters": list(map(entry, result.clusters))}


def _score(result: Result, cluster: Cluster) -> str:
    """Return the cluster's share of the documents, in per cent. Carrot2's viewers sort groups by it."""
    return f"{100 * cluster.size / len(result.documents):.2f}"

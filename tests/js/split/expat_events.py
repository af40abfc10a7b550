"""Reads a JSON array of documents, and prints for each expat's events, or null if it is refused."""

import json
import sys
from xml.parsers import expat


def events_of(document):
    events = []
    depth = 0

    def start(name, attributes):
        nonlocal depth
        depth += 1
        events.append(["start", name, attributes])

    def end(name):
        nonlocal depth
        depth -= 1
        events.append(["end", name])

    def text(data):
        if events[-1][0] == "text":
            events[-1][1] += data
        else:
            events.append(["text", data])

    def comment(data):
        if depth > 0:
            events.append(["comment", data])

    parser = expat.ParserCreate("utf-8", "\x01")
    parser.namespace_prefixes = True
    parser.ordered_attributes = True
    parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = text
    parser.CommentHandler = comment
    try:
        parser.Parse(document.encode(), True)
    except expat.ExpatError:
        return None
    return events


json.dump([events_of(document) for document in json.load(sys.stdin.buffer)], sys.stdout)

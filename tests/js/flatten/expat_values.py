"""Reads a JSON array of documents in Base64, and prints for each its values, or null if expat refuses it.

A value is an attribute or a run of text that is not blank. It is given as [text, its element's ancestors and itself],
where each element is [local name, number]. An inline schema, and where to find one, are no values.
"""

import base64
import json
import sys
from xml.parsers import expat

SCHEMA = "http://www.w3.org/2001/XMLSchema"
LOCATIONS = {f"{SCHEMA}-instance {name}" for name in ("schemaLocation", "noNamespaceSchemaLocation")}


def values_of(document):
    values, names, chain, run = [], [], [], []
    count = 0

    def add(text):
        if text.strip(" \t\r\n") and f"{SCHEMA} schema" not in names[1:]:
            values.append([text.strip(" \t\r\n"), list(chain)])

    def end_run(*_):
        add("".join(run))
        run.clear()

    def start(name, attributes):
        nonlocal count
        end_run()
        count += 1
        names.append(name)
        chain.append([name.split(" ")[-1], count])
        for key, value in attributes.items():
            if key not in LOCATIONS:
                add(value)

    def end(_):
        end_run()
        names.pop()
        chain.pop()

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = run.append
    parser.SkippedEntityHandler = end_run
    try:
        parser.Parse(document, True)
    except (expat.ExpatError, LookupError, ValueError):
        return None
    return values


json.dump([values_of(base64.b64decode(document)) for document in json.load(sys.stdin)], sys.stdout)

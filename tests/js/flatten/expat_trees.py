"""Reads a JSON array of documents, and prints each as a tree without indentation, comments and prefixes."""

import json
import sys
from xml.parsers import expat

TYPE = "http://www.w3.org/2001/XMLSchema-instance type"


def tree_of(document):
    open_elements = [{"content": []}]
    bindings = {}
    prolog = []

    def start(name, attributes):
        if TYPE in attributes:
            prefix, _, local = attributes[TYPE].rpartition(":")
            attributes[TYPE] = [(bindings.get(prefix or None) or [None])[-1], local]
        element = {"name": name, "attributes": dict(sorted(attributes.items())), "content": []}
        open_elements[-1]["content"].append(element)
        open_elements.append(element)

    def end(_):
        content = open_elements.pop()["content"]
        texts = [part for part in content if isinstance(part, str)]
        has_words = any(text.strip(" \t\r\n") for text in texts)
        if not has_words and (len(texts) < len(content) or any("\n" in text for text in texts)):
            content[:] = [part for part in content if not isinstance(part, str)]

    def text(data):
        content = open_elements[-1]["content"]
        if content and isinstance(content[-1], str):
            content[-1] += data
        else:
            content.append(data)

    parser = expat.ParserCreate(None, " ")
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = text
    parser.StartNamespaceDeclHandler = lambda prefix, uri: bindings.setdefault(prefix, []).append(uri)
    parser.EndNamespaceDeclHandler = lambda prefix: bindings[prefix].pop()
    parser.StartDoctypeDeclHandler = lambda *declaration: prolog.append(declaration)
    parser.ProcessingInstructionHandler = lambda *instruction: prolog.append(instruction)
    parser.Parse(document.encode("latin-1"), True)
    return [prolog, open_elements[0]["content"]]


json.dump([tree_of(document) for document in json.load(sys.stdin.buffer)], sys.stdout)

// The reader's events as one line of text, for comparing: `<a{urn:x} id="1">text</a>`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "formats/xml/reader.h"

namespace rowtree::xml {

inline std::string trace_name(const Reader& reader, const Name& name) {
  if (name.namespace_id == kNoNamespace) return std::string(name.qualified);
  return concat({name.qualified, "{", reader.namespaces().uri(name.namespace_id), "}"});
}

inline std::string trace_event(const Reader& reader, Event event) {
  if (event == Event::text) return std::string(reader.text());
  if (event == Event::comment) return concat({"<!--", reader.text(), "-->"});
  if (event == Event::end) return concat({"</", reader.name().qualified, ">"});
  std::string tag = "<" + trace_name(reader, reader.name());
  for (const Attribute& attribute : reader.attributes()) {
    tag += concat({" ", trace_name(reader, attribute.name), "=\"", attribute.value, "\""});
  }
  return tag + ">";
}

/// An error ends the trace with "!CODE line:column message".
inline std::string trace(std::string_view document, const ReaderOptions& options, std::size_t chunk_size) {
  Input input;
  Reader reader(input, options);
  std::string events;
  try {
    for (Event event = reader.next(); event != Event::done; event = reader.next()) {
      if (event != Event::need_input) {
        events += trace_event(reader, event);
      } else if (document.empty()) {
        input.end();
      } else {
        const std::size_t size = std::min(chunk_size, document.size());
        input.append(document.substr(0, size));
        document.remove_prefix(size);
      }
    }
  } catch (const Error& error) {
    events += concat({"!", error.code, " ", error.file, error.file.empty() ? "" : ":", error.position.line, ":",
                      error.position.column, " ", error.cause});
  }
  return events;
}

}  // namespace rowtree::xml

// The options that say what to take from an XML document, as settings. These view the options.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/ports.h"
#include "from_xml/flatten/layout.h"
#include "select/document.h"

namespace rowtree {

/// An option that is absent, a text with commas between its paths, or an array of such texts.
std::vector<select::ElementPath> read_element_paths(const Value& options, const char* option);
/// For a job that keeps the shape of its files, and so cannot mix formats.
void require_format(const Source& source, std::string_view format);
/// For a source of JSON, a copy of the options with their paths in the syntax of elements. Otherwise null.
Value with_json_paths(const Value& options, const Source& source);
select::DocumentSettings read_document_settings(const Value& options, Ports& ports, bool wants_comments = false);
flatten::Layout read_layout(const Value& options, const Limits& limits);

/// Of a key of `overrides` that names nothing. Files differ, so that is a loss only if it nearly is one of `known`.
void warn_of_override(std::string_view key, const Value& overrides, std::span<const std::string> known,
                      Diagnostics diagnostics);

}  // namespace rowtree

// Reads a regular expression in XSD's dialect (Datatypes, appendix F), or in XPath's (Functions and Operators 7.6.1).
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "xsd/load/store.h"
#include "xsd/model/model.h"
#include "xsd/regex/character_class.h"

namespace rowtree::xsd {

struct Expression {
  enum class Kind : std::uint8_t {
    character,
    sequence,
    alternatives,
    repeat,
    // Only XPath has these.
    line_start,
    line_end,
    back_reference,
  };

  Kind kind = Kind::sequence;
  bool matches_empty = false;
  /// Of a character: its place in `PatternSyntax::classes`.
  std::uint32_t character_class = 0;
  /// Of a repeat, which has one part.
  std::uint32_t min = 1;
  std::uint32_t max = 1;
  bool is_reluctant = false;
  /// Of alternatives in brackets, from 1; and the one that a back-reference means.
  std::uint32_t group = 0;
  std::vector<const Expression*> parts;
};

struct PatternSyntax {
  const Expression* root = nullptr;
  /// Those that are spelled alike are listed once.
  std::vector<const CharacterClass*> classes;
  std::uint32_t groups = 0;
};

struct Dialect {
  /// It has anchors, reluctant repeats and back-references.
  bool is_xpath = false;
  bool dot_matches_all = false;
};

/// The result lives in `store` and points into `source`. Throws `Error`, which has no place yet.
PatternSyntax parse_pattern(std::string_view source, Store& store, Dialect dialect = {});

}  // namespace rowtree::xsd

// What JSON says of an element beside its name and text (formats/json/reader.h).
#pragma once

#include <cstdint>
#include <string_view>

#include "base/buffer.h"

namespace rowtree::json {

/// The element of each top-level value, and of each object or array in an array that has no key.
inline constexpr std::string_view kRootName = "json";
inline constexpr std::string_view kItemName = "item";
/// XML has no element for an array without items, so this processing instruction holds its key.
inline constexpr std::string_view kEmptyListTarget = "empty-array";

enum class Kind : std::uint8_t {
  /// The document is XML.
  none,
  string,
  number,
  boolean,
  null,
  object,
  /// An array without a key: one in another, or a line. That of a key is no element, but its items are.
  array,
  /// A key's array without items. Only `ReaderOptions::gives_all` gives it an element.
  empty_list,
};

/// One bit for each kind that a path has had.
using Kinds = std::uint8_t;
constexpr Kinds bit_of(Kind kind) { return static_cast<Kinds>(1U << static_cast<unsigned>(kind)); }

enum class Place : std::uint8_t {
  /// A top-level value, or an item of the top-level array.
  top,
  /// The value of a key.
  property,
  /// In a key's array.
  first_in_list,
  next_in_list,
  /// In a `Kind::array`.
  in_array,
};

/// It holds after `start`. Its views last as long as the reader's others.
struct Node {
  Kind kind = Kind::none;
  Place place = Place::top;
  /// Decoded. Only of a property, and in a list.
  PaddedView key;
  /// The value of a string, number or boolean.
  PaddedView text;
  /// The key as written, without its quotes. In a list only for the first item, and only with `json_verbatim`.
  PaddedView written_key;

  [[nodiscard]] bool is_scalar() const { return kind < Kind::object; }
};

}  // namespace rowtree::json

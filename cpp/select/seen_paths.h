// The first paths of a document, to show someone whose path matched nothing.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "select/matcher.h"

namespace rowtree::select {

/// Its memory and its time per element are bounded, whatever the document.
class SeenPaths {
 public:
  /// At a start tag. A caller may leave out an element with all that is in it.
  void add(const xml::Reader& reader, bool is_record = false);
  /// Listing is slow, so after a while it is worth its time only outside the records.
  [[nodiscard]] bool wants_records() const { return element_count_ < kMostElementsInRecords; }

  /// "/shop, /shop/item, …", the shallowest first.
  [[nodiscard]] std::string list() const { return list(false); }
  /// As columns would name them.
  [[nodiscard]] std::string list_in_records() const { return list(true); }
  /// Logs XML_PATH_UNMATCHED for each of the matcher's paths that has picked nothing.
  void warn_unmatched(std::span<const ElementPath> paths, const Matcher& matcher, Diagnostics diagnostics) const;

  /// For a caller that has the paths, and no reader.
  Id add_child(Id parent, const xml::Name& name, bool is_attribute, const xml::Namespaces& namespaces);

 private:
  static constexpr std::uint64_t kMostElementsInRecords = 20'000;

  struct Entry {
    /// A step to it. A name in another default namespace than its record's has `{uri}` in front.
    std::string step;
    Id parent = kNone;
    /// The record that it is, or is in.
    Id record = kNone;
    xml::NamespaceId namespace_id = xml::kNoNamespace;
    std::uint32_t depth = 0;
  };

  [[nodiscard]] std::string list(bool in_records) const;

  NameTable names_;
  std::vector<Entry> entries_;
  /// The open elements, down to the first for which there was no room.
  std::vector<Id> open_;
  std::uint64_t element_count_ = 0;
  bool is_complete_ = true;
};

}  // namespace rowtree::select

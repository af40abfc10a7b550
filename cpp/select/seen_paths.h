// The first paths of a document, to show someone whose path matched nothing.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "select/matcher.h"

namespace rowtree::select {

/// Whether the path or header `wanted` is nearly `seen`.
bool is_slip_for(std::string_view wanted, std::string_view seen);

/// Its memory and its time per element are bounded, whatever the document.
class SeenPaths {
 public:
  /// At a start tag. A caller may leave out an element with all that is in it.
  void add(const xml::Reader& reader, bool is_record = false);
  /// Listing is slow, so after a while of records only the root's children outside them are worth its time.
  [[nodiscard]] bool wants_outside(const xml::Reader& reader) const { return wants_records() || reader.depth() <= 2; }
  [[nodiscard]] bool wants_records() const { return element_count_ < kMostElementsInRecords; }
  /// Every path has matched, so no list will be shown.
  void stop_listing_records() { element_count_ = kMostElementsInRecords; }

  /// "/shop/item, /shop, …", the nearest to `wanted` first.
  [[nodiscard]] std::string list(std::span<const Step> wanted) const { return joined(nearest(wanted, false)); }
  /// As columns would name them.
  [[nodiscard]] std::string list_in_records(std::span<const Step> wanted) const {
    return joined(nearest(wanted, true));
  }
  /// The steps of a path that was seen, and that `wanted` is likely a misspelling of. Those of a column may also have
  /// lacked their first steps.
  [[nodiscard]] std::vector<std::vector<Step>> respell(std::span<const Step> wanted, bool in_records) const;
  /// For a whole document in which `paths` have picked no record: a loss, if it seems to hold records all the same.
  /// `is_expected_kind` says that its other values were found where they were looked for.
  void check_for_other_records(std::span<const ElementPath> paths, bool is_expected_kind,
                               Diagnostics diagnostics) const;
  /// Logs XML_PATH_UNMATCHED for each path that has picked nothing. They are the matcher's, from `first` on. Of
  /// alternatives, one match is enough, and the others get only a note. Any other that is misspelled is a loss.
  void warn_unmatched(std::span<const ElementPath> paths, const Matcher& matcher, Diagnostics diagnostics,
                      bool are_alternatives = false, Id first = 0) const;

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
    std::uint64_t count = 0;
    /// Its parent's count when it was last seen.
    std::uint64_t last_holder = 0;
    bool repeats = false;
  };

  struct Nearest {
    std::vector<std::string> paths;
    /// The first ends in nearly the name that was wanted.
    bool is_close = false;
    bool has_more = false;
  };

  [[nodiscard]] Nearest nearest(std::span<const Step> wanted, bool in_records) const;
  [[nodiscard]] std::string path_to(Id id, Id top) const;
  [[nodiscard]] Id fullest_list(bool is_expected_kind) const;
  [[nodiscard]] bool warn_of_misspelling(std::span<const ElementPath> paths, Id at, Diagnostics diagnostics) const;
  void count(Id id);
  static std::string joined(const Nearest& nearest);

  NameTable names_;
  std::vector<Entry> entries_;
  /// The open elements, down to the first for which there was no room.
  std::vector<Id> open_;
  std::uint64_t element_count_ = 0;
  bool is_complete_ = true;
  mutable std::size_t list_count_ = 0;
};

}  // namespace rowtree::select

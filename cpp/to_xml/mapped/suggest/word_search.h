// Finds the items that a heading's words describe: "Creditor IBAN" for `PmtInf/CdtTrfTxInf/CdtrAcct/Id/IBAN`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "to_xml/mapped/suggest/item_index.h"

namespace rowtree::mapped {

/// A path fits if its names hold all the heading's words, in any order. It costs more for each step, for each that is
/// optional, and for each word that the heading lacks.
class WordSearch {
 public:
  WordSearch(const ItemIndex& index, std::string_view root_name);

  /// `is_unique` if the cheapest path leaves no doubt.
  ItemIndex::Matches find(const table::Field& field);
  /// The paths of the attributes that the heading names and that the elements at `linked` require.
  std::vector<std::string> required_attributes(const table::Field& field, const NameMap& linked);

 private:
  using Words = std::vector<std::uint32_t>;

  /// What one name has in common with the heading.
  struct Overlap {
    /// A bit for each of the heading's words.
    std::uint32_t covered = 0;
    std::uint32_t fillers = 0;
    std::uint32_t strays = 0;
  };

  /// A path from the root, as its last step.
  struct Trail {
    std::uint32_t item = 0;
    std::uint32_t previous = 0;
    std::uint32_t covered = 0;
    std::uint32_t cost = 0;
    /// The part of the cost that comes of what the heading does not say.
    std::uint32_t looseness = 0;
    /// Some step, and the last one, has a word of the heading.
    bool is_named = false;
    bool ends_named = false;
    bool has_stray = false;
    /// The heading does not say whose item this is, or which of an element's items.
    bool is_vague = false;
    /// It begins with an optional element of which the heading says nothing.
    bool is_aside = false;
    bool is_complete = false;
  };

  Words words_of(std::string_view name);
  /// False if it has no words, or too many.
  bool begin(const table::Field& field);
  Overlap overlap(std::uint32_t item);
  void extend(std::uint32_t trail, const table::Field& field);
  void add(const Trail& trail);
  [[nodiscard]] std::string path_of(std::uint32_t trail) const;

  const ItemIndex* index_;
  /// Words that mean the same have one number.
  NameMap numbers_;
  /// A character for each number.
  std::string is_filler_;
  Words root_words_;
  /// Made when first needed.
  std::vector<Words> item_words_;
  std::size_t steps_left_;

  Words heading_;
  std::string heading_letters_;
  std::uint32_t all_words_ = 0;
  /// The heading's words that the root's name has.
  std::uint32_t root_covers_ = 0;
  std::vector<Trail> trails_;
  /// Indexes of `trails_`, by cost.
  std::vector<Words> queue_;
};

}  // namespace rowtree::mapped

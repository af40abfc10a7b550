// The columns whose paths leave the record: `../@time`, `/shop/header/date`, and those of the context paths.
//
// Each step of such a path means the latest element of that name, so a new `header` hides the values of the last one.
// A context path names only the element that it picks, and not those above it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "from_xml/flatten/layout.h"
#include "select/conditions.h"
#include "select/context_values.h"
#include "select/matcher.h"
#include "select/walk.h"

namespace rowtree::flatten {

class OuterColumns {
 public:
  /// It leaves to `AncestorColumns` those that they take.
  OuterColumns(const Layout& layout, std::span<const Column> columns, const select::Prefixes& prefixes,
               xml::Reader& reader, Budget& budget);

  [[nodiscard]] bool empty() const { return matcher_.empty(); }

  /// The events outside the records.
  void start_element();
  void add_text();
  void end_element();
  /// At a record's start tag, sets their cells of `row`. These last until the next event outside a record.
  void begin_record(std::span<PaddedView> row);
  /// The caller has overwritten those cells.
  void forget_cells() { record_namespace_ = select::kAnyNamespace; }
  void restart();

  [[nodiscard]] const select::ContextValues::Use& use_of(Id column) const { return values_.use_of(column); }
  /// Some element or attribute has been found, whether or not a record came after it.
  [[nodiscard]] bool has_found_value() const { return has_found_value_; }
  /// Some record had no value, and some value came after the records beside it.
  [[nodiscard]] bool comes_too_late(Id column) const { return blank_counts_[column] > 0 && use_of(column).was_late; }
  [[nodiscard]] bool was_mixed_late(Id column) const { return was_mixed_late_[column] != 0; }

 private:
  /// What a path of the matcher leads to.
  struct Target {
    enum class Kind : std::uint8_t { on_the_way, text, attribute, trial };

    Kind kind = Kind::on_the_way;
    Id column = 0;
    std::uint32_t element_steps = 0;
  };
  /// An open element whose text is wanted.
  struct Open {
    select::Matcher::Pick pick;
    std::size_t depth = 0;
    std::size_t text_start = 0;
    std::uint32_t first_tag = 0;
    bool has_children = false;
    bool has_own_text = false;
  };

  /// An open element with a condition on what it holds. It is read as a record is, and judged at its end.
  struct Trial {
    Trial(const Layout& layout, const select::Prefixes& prefixes, xml::Namespaces& namespaces)
        : record(prefixes, namespaces, layout.mixed_content, layout.columns.limits()), conditions(record) {}

    select::Record record;
    select::Conditions conditions;
    select::Route route;
    select::Matcher::Pick pick;
    std::size_t depth = 0;
  };

  void add_column(Id column);
  void hold(const select::Matcher::Pick& pick, std::size_t depth, const PaddedView* text);
  void hold_text(const Open& open);
  void forget_text();
  void begin_trial(const select::Matcher::Pick& pick);
  void judge(Trial& trial);
  void end_trial();

  const Layout* layout_;
  std::span<const Column> columns_;
  const select::Prefixes* prefixes_;
  xml::Reader* reader_;
  select::Matcher matcher_;
  select::ContextValues values_;
  std::vector<Target> targets_;
  /// The numbers of the outer columns, and by those numbers what the current record gets.
  std::vector<Id> outer_;
  std::vector<select::ContextValues::Held*> latest_;
  std::vector<std::uint64_t> blank_counts_;
  std::vector<std::uint8_t> was_mixed_late_;
  std::vector<Open> open_;
  std::vector<std::unique_ptr<Trial>> trials_;
  /// By column, for its next trial.
  std::vector<std::unique_ptr<Trial>> spare_trials_;
  select::Walk walk_;
  Buffer text_;
  select::Markup markup_;
  bool has_found_value_ = false;
  /// The end of the last piece of `text_` that is not blank.
  std::size_t filled_end_ = 0;
  xml::NamespaceId record_namespace_ = xml::kNoNamespace;
  /// By namespace: its number was made to last. These bytes count as held.
  std::vector<std::uint8_t> is_kept_;
  std::size_t kept_bytes_ = 0;
};

}  // namespace rowtree::flatten

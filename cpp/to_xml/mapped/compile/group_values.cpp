#include "to_xml/mapped/compile/group_values.h"

#include <string>

#include "base/text.h"

namespace rowtree::mapped {
namespace {

/// In lower case: "id" of `@orderId`, `cbc:ID` and `Order ID`.
std::string last_word(std::string_view name) {
  while (name.ends_with('.')) name.remove_suffix(1);
  std::size_t start = name.size();
  const auto is_capital = [&](std::size_t at) { return to_lower(name[at]) != name[at]; };
  while (start > 0 && is_letter(name[start - 1]) &&
         (start == name.size() || !is_capital(start) || is_capital(start - 1)))
    --start;
  return lower_case(name.substr(start));
}

}  // namespace

const Slot* identity_of(const Scope& scope, const Grouping& grouping, const Columns& columns) {
  const Placement& placement = grouping.of(*scope.element);
  // What holds only totals, such as a rate of tax, is told apart by all that it has.
  if (!scope.has_implied_keys || scope.keys.empty() || (placement.has_sums && !placement.leads_to_rows)) return nullptr;
  const auto is_named = [&](const Slot& slot, std::string_view words) {
    const std::size_t column = slot.link().column;
    return has_word(words, last_word(slot.step->name)) ||
           (column != kNone && has_word(words, last_word(columns.field(column).name)));
  };
  for (const Scope::Key& key : scope.keys) {
    const Element* holder = key.slot->role == Slot::Role::text ? key.slot->element->parent : key.slot->element;
    if (holder == scope.element && is_named(*key.slot, "id no nr num number key ref")) return key.slot;
  }
  // A parent of rows goes by its first value, unless that is of a kind that different things share.
  const Slot& first = *scope.keys.front().slot;
  const bool is_common = is_named(first, "currency ccy currencyid rate date day type status unit lat latitude") ||
                         (first.type != nullptr && xsd::is_ordered(first.type->primitive) && !first.type->is_integer());
  return placement.leads_to_rows && !is_common ? &first : nullptr;
}

void find_shared_amounts(Grouping& grouping, const ElementTree& tree, const Mapping& mapping, Columns& columns,
                         Problems& problems) {
  std::vector<const Slot*> group_slots(columns.size());
  std::vector<std::uint8_t> is_of_rows(columns.size());
  for (const Slot* slot : tree.slots) {
    if (slot->kind() != LinkKind::column || slot->role >= Slot::Role::document_id || slot->link().column == kNone)
      continue;
    const Scope& scope = grouping.scope_of(*slot->element);
    const auto is_own_row = [&](const Element* element) {
      const Placement& placement = grouping.of(*element);
      return placement.row_rank != kNone && placement.scope != &scope && placement.row_table == scope.table;
    };
    if (scope.is_per_row) is_of_rows[slot->link().column] = 1;
    if (!scope.is_per_row && std::ranges::any_of(tree.at_and_below(*scope.element), is_own_row))
      group_slots[slot->link().column] = slot;
  }
  std::vector<std::size_t> once;
  for (const std::string_view name : mapping.sum_once) {
    const std::size_t column = once.emplace_back(columns.find(name, "a sum that takes it once", {}));
    if (column == kNone || group_slots[column] != nullptr) continue;
    problems.add("GENERATE_BAD_LINK", {},
                 {"column ", excerpt(name), " cannot be summed once for each group, as no group of rows writes it"});
  }
  for (const Slot* slot : tree.slots) {
    const std::size_t column = slot->link().column;
    if (slot->kind() != LinkKind::sum || column == kNone) continue;
    Tally& tally = grouping.tallies[slot->id];
    tally.is_once = std::ranges::count(once, column) > 0;
    if (tally.is_once || is_of_rows[column] == 0) tally.shared = group_slots[column];
  }
}

}  // namespace rowtree::mapped

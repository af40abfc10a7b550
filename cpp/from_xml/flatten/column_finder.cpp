// Speed: warm
#include "from_xml/flatten/column_finder.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "formats/json/keys.h"

namespace rowtree::flatten {
namespace {

table::CellType outer_type(json::Kinds kinds) {
  kinds &= ~json::bit_of(json::Kind::null);
  if (kinds == json::bit_of(json::Kind::number)) return table::CellType::number;
  return kinds == json::bit_of(json::Kind::boolean) ? table::CellType::boolean : table::CellType::unknown;
}

/// Paths of the outline that one column path reaches are merged into a place: the records may lie at several paths, and
/// a bare step takes two namespaces.
class ColumnFinder {
 public:
  ColumnFinder(const Outline& outline, const Roles& roles, select::Prefixes& prefixes)
      : outline_(&outline), roles_(&roles), prefixes_(&prefixes), places_(2) {
    keys_.intern({kNone, kDocument, {}});
    keys_.intern({kNone, kRecord, {}});
    merge();
  }

  void add_columns(Wanted wanted, Columns& columns) {
    for (const Id id : order_) {
      if (is_wanted(id, wanted)) columns.add(column_of(id));
    }
  }

 private:
  static constexpr Id kDocument = 0;
  static constexpr Id kRecord = 1;

  struct Place {
    /// The first of its paths.
    Id first = kNone;
    Id parent = kNone;
    bool is_bare = true;
    bool is_in_record = false;
    bool is_context = false;
    bool is_picked = false;
    bool has_text = false;
    bool is_outside = false;
    bool is_prose = false;
    bool is_mixed = false;
    bool repeats = false;
    /// Elements or attributes.
    bool has_content = false;
    bool has_elements = false;
    /// A given column takes all that it has.
    bool is_placed = true;
    /// How many places lie directly in it.
    std::uint32_t children = 0;
    std::uint64_t count = 0;
    std::uint64_t value_count = 0;
    std::uint64_t most_per_parent = 0;
    /// Of its attributes, the highest `value_count`.
    std::uint64_t most_described = 0;
  };

  /// It is always empty, only some parents have it, and no attribute shows which.
  [[nodiscard]] bool is_flag(Id id) const {
    const Place& place = places_[id];
    if (!roles_->marks_flags || place.parent == kNone || place.parent == kDocument || place.has_text ||
        place.has_elements || place.most_described == place.count || (*outline_)[place.first].is_attribute ||
        (*outline_)[place.first].is_json())
      return false;
    // An element that holds nothing else has no column that would show whether it is there.
    const Place* holder = &places_[place.parent];
    std::uint64_t most = place.most_per_parent;
    for (; holder->children == 1 && !holder->has_text && holder->parent != kNone && holder->parent != kDocument;
         holder = &places_[holder->parent])
      most *= holder->most_per_parent;
    return place.count < holder->count * most;
  }

  [[nodiscard]] bool is_wanted(Id id, Wanted wanted) const {
    const Place& place = places_[id];
    // A record without a key has no column of its own.
    const bool is_object = id == kRecord && (*outline_)[place.first].kinds == json::bit_of(json::Kind::object);
    const bool has_column = place.has_text || (!place.has_content && !is_object);
    const bool is_unplaced = !place.is_placed && (place.value_count > 0 || is_flag(id));
    switch (wanted) {
      case Wanted::every:
        return place.is_in_record;
      case Wanted::context:
        return place.is_context && has_column;
      case Wanted::outside:
        return place.is_outside && is_unplaced;
      case Wanted::repeated:
        return place.is_in_record && place.repeats && id != kRecord;
      case Wanted::mixed:
        return place.is_in_record && place.is_prose;
      case Wanted::stray:
        return place.is_in_record && place.is_mixed && !place.is_prose;
      default:
        return place.is_in_record && (roles_->is_placed.empty() ? has_column || is_flag(id) : is_unplaced);
    }
  }

  static NameTable::Key key_of(Id parent, xml::NamespaceId namespace_id, bool is_attribute, PaddedView local) {
    return {parent, std::uint64_t{namespace_id} << 1 | (is_attribute ? 1 : 0), local};
  }

  [[nodiscard]] bool has_bare_step(const Outline::Path& seen, xml::NamespaceId own, bool is_outside) const {
    // An attribute keeps its prefix even in the record's namespace: without one it would be in none.
    if (seen.is_attribute || own == xml::kNoNamespace) return seen.namespace_id == xml::kNoNamespace;
    if (!select::is_own(seen.namespace_id, own)) return false;
    const xml::NamespaceId other = seen.namespace_id == own ? xml::kNoNamespace : own;
    return !((roles_->keeps_namesakes_apart || is_outside) &&
             outline_->has_element(seen.parent, other, seen.name().local()));
  }

  void merge() {
    std::vector<Id> place_of(outline_->size(), kDocument);
    std::vector<Id> own_namespace(outline_->size(), roles_->namespace_id);
    for (Id id = 1; id < outline_->size(); ++id) {
      const Outline::Path& seen = (*outline_)[id];
      const Role role = roles_->of[id];
      places_[place_of[seen.parent]].has_elements |= !seen.is_attribute;
      if (role == Role::taken) continue;
      const bool is_outside = !roles_->outer_namespaces.empty() && (role == Role::outside || role == Role::ancestor);
      own_namespace[id] = role == Role::record ? seen.namespace_id
                          : is_outside         ? roles_->outer_namespaces[id]
                                               : own_namespace[seen.parent];
      const bool is_bare = has_bare_step(seen, own_namespace[id], is_outside);
      const Id parent = role == Role::record ? kNone : place_of[seen.parent];
      NameTable::Key key =
          key_of(parent, is_bare ? xml::kNoNamespace : seen.namespace_id, seen.is_attribute, seen.name().local());
      if (!roles_->conditions.empty() && !roles_->conditions[id].conditions.empty()) {
        key.variant |=
            std::uint64_t{conditions_.intern({kNone, 0, Buffer(roles_->conditions[id].conditions_text()).view()}) + 1}
            << 33;
      }
      place_of[id] = role == Role::record ? kRecord : keys_.intern(key);
      if (place_of[id] == places_.size()) places_.emplace_back();
      Place& place = places_[place_of[id]];
      if (place.first == kNone) {
        place = {.first = id, .parent = parent, .is_bare = is_bare};
        if (parent != kNone) ++places_[parent].children;
        add_to_order(place_of[id]);
      }
      place.is_in_record |= role == Role::record || role == Role::in_record;
      place.is_context |= role == Role::context || role == Role::in_context;
      place.is_picked |= role == Role::context;
      place.is_outside |= is_outside;
      place.is_mixed |= seen.is_mixed;
      place.is_prose |= role != Role::ancestor && outline_->is_prose(id);
      place.is_placed &= !roles_->is_placed.empty() && roles_->is_placed[id] != 0;
      place.count += seen.count;
      place.value_count += seen.value_count;
      place.most_per_parent = std::max(place.most_per_parent, seen.most_per_parent);
      if (seen.is_attribute)
        places_[parent].most_described = std::max(places_[parent].most_described, place.value_count);
      place.repeats |=
          seen.most_per_parent > 1 || (place.first != id && (*outline_)[place.first].parent == seen.parent);
      place.has_text |= seen.has_text;
      place.has_content |= seen.first_child != kNone;
    }
  }

  /// An element's text comes after the attributes of its first start tag.
  void add_to_order(Id id) {
    const Place& place = places_[id];
    order_.push_back(id);
    if (place.parent == kNone || place.parent == kDocument) return;
    const Id element = places_[place.parent].first;
    if (place.first <= element + (*outline_)[element].first_attribute_count) std::swap(order_.back(), order_.end()[-2]);
  }

  select::Step step_to(const Place& place) {
    const Outline::Path& seen = (*outline_)[place.first];
    select::Step step{.local = std::string(seen.name().local()), .is_attribute = seen.is_attribute};
    if (!roles_->conditions.empty()) step.conditions = roles_->conditions[place.first].conditions;
    if (!place.is_bare) {
      step.prefix = prefixes_->prefix_for(outline_->uri_of(place.first), seen.name().prefix());
    }
    return step;
  }

  [[nodiscard]] bool record_has(const Place& namesake, bool is_attribute) const {
    const Outline::Path& seen = (*outline_)[namesake.first];
    const xml::NamespaceId namespace_id = namesake.is_bare ? xml::kNoNamespace : seen.namespace_id;
    return keys_.find(key_of(kRecord, namespace_id, is_attribute, seen.name().local())) != kNone;
  }

  [[nodiscard]] std::string heading_of(const Place& place, const select::ColumnPath& path) const {
    if (path.steps.empty()) {
      const bool is_taken = record_has(place, false) || record_has(place, true);
      return std::string(is_taken ? std::string_view(".") : (*outline_)[place.first].name().local());
    }
    if (place.parent != kRecord || !path.is_attribute()) return path.text();
    return concat({record_has(place, false) ? "./@" : "", path.steps.front().qualified()});
  }

  Column column_of(Id id) {
    using enum select::Text;
    const Place& place = places_[id];
    Column column{.text = place.is_prose   ? mixed
                          : place.is_mixed ? stray
                                           : own,
                  .found_at = place.first,
                  .is_flag = is_flag(id)};
    column.path.is_absolute = place.is_context || place.is_outside;
    for (Id at = id; at != kRecord && at != kDocument; at = places_[at].parent) {
      column.path.steps.push_back(step_to(places_[at]));
      if (column.context_steps > 0 || places_[at].is_picked) ++column.context_steps;
    }
    std::ranges::reverse(column.path.steps);
    column.heading = heading_of(places_[id], column.path);
    if (const Outline::Path& seen = (*outline_)[place.first]; seen.is_json()) {
      const bool is_root = column.path.steps.empty() && seen.depth == 1;
      column.heading = is_root ? "value" : json::column_name(column.heading);
      column.outer_type = outer_type(seen.kinds);
    }
    return column;
  }

  const Outline* outline_;
  const Roles* roles_;
  select::Prefixes* prefixes_;
  NameTable keys_;
  NameTable conditions_;
  std::vector<Place> places_;
  /// The places as their columns are ordered.
  std::vector<Id> order_;
};

}  // namespace

void find_columns(const Outline& outline, const Roles& roles, Wanted wanted, select::Prefixes& prefixes,
                  Columns& columns) {
  ColumnFinder(outline, roles, prefixes).add_columns(wanted, columns);
}

}  // namespace rowtree::flatten

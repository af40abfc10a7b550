#include "from_xml/flatten/record_choice.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

namespace rowtree::flatten {
namespace {

constexpr std::uint64_t kMostOutsideColumns = 200;
constexpr std::uint64_t kWrapperPercent = 95;
constexpr std::uint64_t kLeastRecordPercent = 30;
/// Values that come after their records are held in memory, so a wrapper with more of them stays the record.
constexpr std::uint64_t kMostLateValues = 200'000;
/// Up to this many like elements are as well joined in a cell as listed in a table.
constexpr std::uint64_t kShortList = 9;
/// How many of the fullest lists are compared, and named in a message.
constexpr std::size_t kMostLists = 8;

/// Like siblings that together are the records.
struct Group {
  std::vector<Id> members;
  std::uint64_t held = 0;
};

/// How many values lie where.
class Census {
 public:
  explicit Census(const Outline& outline)
      : outline_(&outline),
        is_data_(outline.size(), 1),
        own_(outline.size()),
        held_(outline.size()),
        fields_(outline.size()) {
    const std::vector<std::uint8_t> describes = find_descriptions(outline);
    std::vector<std::uint8_t> is_prose(outline.size());
    for (Id id = 1; id < outline.size(); ++id) {
      const Outline::Path& path = outline[id];
      is_prose[id] = outline.is_prose(id) ? 1 : 0;
      // The elements in mixed content are part of its one value.
      const bool is_in_prose = is_prose[path.parent] != 0 && !path.is_attribute;
      is_data_[id] = describes[id] == 0 && is_data_[path.parent] != 0 && !is_in_prose ? 1 : 0;
      own_[id] = is_data_[id] != 0 ? path.value_count : 0;
    }
    for (Id id = outline.size(); id-- > 1;) {
      held_[outline[id].parent] += held_[id] += own_[id];
      fields_[outline[id].parent] += fields_[id] += own_[id] > 0 ? 1 : 0;
      // A few scalars in a JSON array are one value of their object.
      const bool is_one_value = outline[id].is_json() && outline[id].first_child == kNone && outline[id].depth > 1 &&
                                outline[id].most_per_parent <= kShortList;
      if (is_data_[id] != 0 && outline[id].repeats() && !is_one_value) lists_.push_back(id);
    }
    // A heap sort is a fraction of `sort` in the wasm.
    std::ranges::partial_sort(lists_, lists_.end(), {},
                              [&](Id id) { return std::tuple(~held_[id], outline[id].depth, ~outline[id].count, id); });
  }

  /// The repeating elements, the fullest first.
  [[nodiscard]] const std::vector<Id>& lists() const { return lists_; }
  [[nodiscard]] std::uint64_t total() const { return held_[Outline::kDocument]; }

  /// Of the lists inside `above`. No members if there is none.
  [[nodiscard]] Group fullest_group(Id above) const {
    Group fullest;
    std::size_t tried = 0;
    for (const Id list : lists_) {
      if (!lies_in(list, above)) continue;
      if (Group group = group_of(list); fullest.members.empty() || group.held > fullest.held)
        fullest = std::move(group);
      if (++tried == kMostLists) break;
    }
    return fullest;
  }

  [[nodiscard]] Group group_of(Id list) const {
    const Outline& outline = *outline_;
    std::vector<Id> siblings;
    for (Id id = outline[outline[list].parent].first_child; id != kNone; id = outline[id].next_sibling) {
      if (!outline[id].is_attribute && is_data_[id] != 0) siblings.push_back(id);
    }
    std::ranges::reverse(siblings);
    std::uint64_t turns = 0;
    for (const Id id : siblings) turns += takes_turns_with(id, list) ? outline[id].most_per_parent : 0;
    const bool takes_turns = turns > 1;
    // A sibling may be like the list only by way of another.
    std::vector<Id> models;
    for (const Id id : siblings) {
      if (id == list || (models.size() < kMostLists && is_like(id, list))) models.push_back(id);
    }
    Group group;
    for (const Id id : siblings) {
      if (!takes_turns && std::ranges::none_of(models, [&](Id model) { return is_like(id, model); })) continue;
      group.members.push_back(id);
      group.held += held_[id];
    }
    return group;
  }

  /// The values of the fullest JSON object whose keys are data, such as ids. No members if there is none.
  [[nodiscard]] Group fullest_map() const {
    struct Tally {
      std::uint64_t keys = 0;
      std::uint64_t values = 0;
      std::uint64_t objects = 0;
      /// In those objects, and how many different names they have.
      std::uint64_t fields = 0;
      std::uint64_t names = 0;
    };
    const Outline& outline = *outline_;
    if (!outline[1].is_json()) return {};
    std::vector<Tally> tallies(outline.size());
    NameTable names;
    for (Id id = 1; id < outline.size(); ++id) {
      const Outline::Path& path = outline[id];
      if (path.depth < 2) continue;
      Tally& holder = tallies[path.parent];
      ++holder.keys;
      holder.values += path.count;
      holder.objects += path.kinds == json::bit_of(json::Kind::object) ? 1 : 0;
      const Id above = outline[path.parent].parent;
      const Id known = names.size();
      ++tallies[above].fields;
      tallies[above].names += names.intern({above, 0, path.qualified.view()}) == known ? 1 : 0;
    }
    Id map = kNone;
    for (Id id = 1; id < outline.size(); ++id) {
      const Tally& tally = tallies[id];
      const bool has_like_objects =
          tally.keys > kShortList && 10 * tally.objects >= 9 * tally.keys && tally.fields >= 3 * tally.names;
      const bool has_many_scalars = tally.keys > kMostOutsideColumns && tally.objects == 0;
      // Keys that come again in each file are fields, and long lists make better records than what holds them.
      const bool is_map =
          (has_like_objects || has_many_scalars) && outline[id].kinds == json::bit_of(json::Kind::object) &&
          (outline[id].count == 1 || tally.values < 2 * tally.keys) && held_[id] <= kShortList * fields_[id];
      if (is_map && (map == kNone || held_[id] > held_[map])) map = id;
    }
    if (map == kNone) return {};
    Group group{.held = held_[map]};
    for (Id id = outline[map].first_child; id != kNone; id = outline[id].next_sibling) group.members.push_back(id);
    return group;
  }

  /// The items that a wrapper gives way to. No members if it is none.
  [[nodiscard]] Group unwrap(const Group& wrapper) const {
    if (wrapper.members.size() != 1) return {};
    const Id id = wrapper.members.front();
    Group items = fullest_group(id);
    if (items.members.empty() || 100 * items.held < kWrapperPercent * wrapper.held ||
        fields_[items.members.front()] < 2)
      return {};
    return late_values(id, items.members.front()) > kMostLateValues ? Group() : items;
  }

  /// How many columns the values need that lie outside the records, up to one more than is allowed.
  [[nodiscard]] std::uint64_t outside_columns(const Roles& roles) const {
    const Outline& outline = *outline_;
    std::vector<std::uint64_t> copies(outline.size(), 1);
    // Files whose namespaces differ share their columns.
    NameTable names;
    std::vector<Id> name_of(outline.size(), kNone);
    std::vector<std::uint64_t> columns;
    for (Id id = 1; id < outline.size(); ++id) {
      const Outline::Path& path = outline[id];
      if (roles.of[id] != Role::outside && roles.of[id] != Role::ancestor) continue;
      if (roles.of[id] == Role::outside && path.depth > 1)
        copies[id] = std::min(copies[path.parent] * path.most_per_parent, kMostOutsideColumns + 1);
      name_of[id] = names.intern({name_of[path.parent], path.is_attribute ? 1U : 0U, path.qualified.view()});
      columns.resize(names.size());
      if (own_[id] > 0) columns[name_of[id]] = std::max(columns[name_of[id]], copies[id]);
    }
    std::uint64_t count = 0;
    for (const std::uint64_t some : columns) count += some;
    return count;
  }

  [[nodiscard]] bool lies_in(Id id, Id above) const {
    while (id > above && (*outline_)[id].parent != above) id = (*outline_)[id].parent;
    return id > above;
  }

 private:
  /// Each has most of its values in fields that the other has too. One that does not repeat must share several.
  [[nodiscard]] bool is_like(Id sibling, Id list) const {
    const Outline& outline = *outline_;
    if (outline[sibling].name().local() == outline[list].name().local()) return true;
    std::uint64_t shared_fields = 0;
    std::uint64_t of_sibling = own_[list] > 0 ? own_[sibling] : 0;
    std::uint64_t of_list = own_[sibling] > 0 ? own_[list] : 0;
    for (Id field = outline[sibling].first_child; field != kNone; field = outline[field].next_sibling) {
      const Id same = outline.namesake(list, field);
      if (same == kNone) continue;
      ++shared_fields;
      of_sibling += held_[field];
      of_list += held_[same];
    }
    constexpr std::uint64_t kLeastFieldsOfOne = 3;
    return shared_fields >= (outline[sibling].most_per_parent > 1 ? 1 : kLeastFieldsOfOne) &&
           2 * of_sibling > held_[sibling] && 2 * of_list > held_[list];
  }

  /// Single values that alternate, as the keys and strings of a property list do, mean something only in their order.
  [[nodiscard]] bool takes_turns_with(Id sibling, Id list) const {
    const Outline::Path& one = (*outline_)[sibling];
    const Outline::Path& other = (*outline_)[list];
    return sibling != list && one.first_child == kNone && other.first_child == kNone &&
           (one.earlier_siblings & Outline::bit_of(list)) != 0 &&
           (other.earlier_siblings & Outline::bit_of(sibling)) != 0;
  }

  /// About how many values of the wrapper would have to be read ahead of its items.
  [[nodiscard]] std::uint64_t late_values(Id wrapper, Id item) const {
    const Outline& outline = *outline_;
    std::uint64_t count = 0;
    for (Id child = item; child != wrapper; child = outline[child].parent) {
      const Id parent = outline[child].parent;
      bool is_late = outline[parent].has_text;
      for (Id id = outline[parent].first_child; id != kNone; id = outline[id].next_sibling)
        is_late |= id != child && (outline[id].earlier_siblings & Outline::bit_of(child)) != 0;
      if (is_late) count += outline[parent].count * (fields_[parent] - fields_[child]);
    }
    return count;
  }

  const Outline* outline_;
  std::vector<std::uint8_t> is_data_;
  /// By path: its own values, those in it, and the paths in it that have any.
  std::vector<std::uint64_t> own_;
  std::vector<std::uint64_t> held_;
  std::vector<std::uint64_t> fields_;
  std::vector<Id> lists_;
};

std::vector<Id> roots_of(const Outline& outline) {
  std::vector<Id> roots;
  for (Id id = outline[Outline::kDocument].first_child; id != kNone; id = outline[id].next_sibling)
    roots.insert(roots.begin(), id);
  return roots;
}

RecordChoice choice_of(const Outline& outline, const std::vector<Id>& records) {
  RecordChoice choice;
  NameMap known;
  for (const Id id : records) {
    if (std::string path = outline.path_to(id); known.try_emplace(std::string(path), 0).second)
      choice.paths.push_back(std::move(path));
    choice.has_several_names |= outline[id].name().local() != outline[records.front()].name().local();
  }
  return choice;
}

RecordChoice choice_of_map(const Outline& outline, const Group& map) {
  return {.paths = {outline.path_to(outline[map.members.front()].parent) + "/*"}, .has_several_names = true};
}

Roles roles_of(const Outline& outline, const Layout& layout, const RecordChoice& choice) {
  Layout tried{.columns = Columns(layout.columns.limits())};
  for (const std::string& path : choice.paths)
    tried.record_paths.push_back(select::parse_element_path(path, "nodePath"));
  Report unheard;
  return assign_roles(outline, tried, Diagnostics(unheard));
}

/// How many of the layout's own paths lead somewhere from these records.
std::size_t count_fitting(const Outline& outline, const Layout& layout, const std::vector<Id>& records) {
  const auto fits = [&](const select::ColumnPath& path) {
    if (path.is_absolute || path.steps.empty()) return false;
    std::vector<Id> starts = records;
    for (Id& start : starts) {
      for (std::uint32_t level = 0; level < path.levels_up && start != Outline::kDocument; ++level)
        start = outline[start].parent;
    }
    return !outline.follow(starts, path.steps, outline.document().prefixes(), outline[records.front()].namespace_id)
                .empty();
  };
  std::size_t count = fits(layout.explode) ? 1 : 0;
  for (const Column& column : layout.columns.all()) count += fits(column.path) ? 1 : 0;
  for (const Pivot& pivot : layout.pivots) count += fits(pivot.path) ? 1 : 0;
  return count;
}

std::vector<Id> follow_rule(const Outline& outline, const Census& census, const Layout& layout) {
  // JSON says itself what its records are, unless it is one object.
  if (outline[1].is_json() && outline[1].repeats()) return roots_of(outline);
  Group group = census.fullest_group(Outline::kDocument);
  if (group.members.empty()) return roots_of(outline);
  for (Group items = census.unwrap(group); !items.members.empty(); items = census.unwrap(group))
    group = std::move(items);
  if (100 * group.held >= kLeastRecordPercent * census.total()) return group.members;
  const bool has_only_short_lists =
      std::ranges::all_of(census.lists(), [&](Id id) { return outline[id].most_per_parent <= kShortList; });
  const bool is_one_record =
      has_only_short_lists ||
      census.outside_columns(roles_of(outline, layout, choice_of(outline, group.members))) <= kMostOutsideColumns;
  return is_one_record ? roots_of(outline) : group.members;
}

/// Whether a map's values are better records than those of the rule. One wide row is better than a stop.
bool beats(const Outline& outline, const Census& census, const Layout& layout, const Group& map,
           const std::vector<Id>& records) {
  if (outline[1].repeats() || map.held <= census.fullest_group(Outline::kDocument).held ||
      100 * map.held < kLeastRecordPercent * census.total())
    return false;
  return outline[records.front()].depth > 1 ||
         census.outside_columns(roles_of(outline, layout, choice_of_map(outline, map))) <= kMostOutsideColumns;
}

/// The innermost element of a document that is nothing but an empty list, as `<export><orders/></export>` is.
Id find_empty_list(const Outline& outline, const Census& census) {
  if (census.total() > 0 || !census.lists().empty() || outline[1].is_json()) return kNone;
  Id list = Outline::kDocument;
  for (Id id = 1; id < outline.size(); ++id) {
    if (outline[id].is_attribute) continue;
    if (outline[id].parent != list || outline[id].has_text) return kNone;
    list = id;
  }
  return list;
}

}  // namespace

std::string RecordChoice::text() const {
  std::string text;
  for (const std::string& path : paths) text += concat({text.empty() ? "" : ",", path});
  return text;
}

std::vector<std::uint8_t> find_descriptions(const Outline& outline) {
  std::vector<std::uint8_t> describes(outline.size());
  for (Id id = 1; id < outline.size(); ++id) {
    const Outline::Path& path = outline[id];
    describes[id] = describes[path.parent];
    if (path.namespace_id == xml::kNoNamespace) continue;
    const std::string_view name = path.name().local();
    const std::string_view uri = outline.uri_of(id);
    const bool is_location = uri == "http://www.w3.org/2001/XMLSchema-instance" &&
                             (name == "schemaLocation" || name == "noNamespaceSchemaLocation");
    // The second is the schema of ADO's recordsets. The types of a WSDL are its data.
    const bool is_schema = ((name == "schema" && uri == "http://www.w3.org/2001/XMLSchema") ||
                            (name == "Schema" && uri == "uuid:BDC6E3F0-6DA3-11d1-A2A3-00AA00C14882")) &&
                           path.depth > 1 && outline[path.parent].name().local() != "types";
    if (is_location || is_schema) describes[id] = 1;
  }
  return describes;
}

RecordChoice choose_record(const Outline& outline, const Layout& layout) {
  outline.check_root();
  const Census census(outline);
  if (const Id list = find_empty_list(outline, census); list != kNone)
    return {.paths = {concat({outline.path_to(list), "/*"})}};
  std::vector<Id> records = follow_rule(outline, census, layout);
  const Group map = census.fullest_map();
  const bool takes_map = map.held > 0 && beats(outline, census, layout, map, records);
  if (takes_map) records = map.members;
  std::vector<std::vector<Id>> rivals;
  for (const Id list : census.lists()) {
    if (rivals.size() < 4 * kMostLists) rivals.push_back({list});
  }
  rivals.push_back(roots_of(outline));
  std::size_t most_fitting = count_fitting(outline, layout, records);
  for (std::vector<Id>& rival : rivals) {
    if (const std::size_t count = count_fitting(outline, layout, rival); count > most_fitting) {
      most_fitting = count;
      records = std::move(rival);
    }
  }
  RecordChoice choice = takes_map && records == map.members ? choice_of_map(outline, map) : choice_of(outline, records);
  for (const Id list : census.lists()) {
    if (records != std::vector{list}) choice.others.push_back(list);
  }
  // In a feed of one item, only the likes of its categories repeat.
  const Outline::Path& fullest = outline[census.lists().empty() ? 1 : census.lists().front()];
  if (fullest.has_text && fullest.depth > 2 && outline[fullest.parent].most_per_parent == 1)
    choice.others.push_back(fullest.parent);
  return choice;
}

bool holds_several_tables(const Outline& outline, const Roles& roles) {
  return Census(outline).outside_columns(roles) > kMostOutsideColumns;
}

void warn_of_several_tables(const Outline& outline, const Roles& roles, const Layout& layout, Diagnostics diagnostics) {
  const Census census(outline);
  std::vector<Remedy> remedies;
  std::vector<Id> named = roles.records;
  const auto offer = [&](const std::vector<Id>& records, const std::string& path) {
    std::uint64_t count = 0;
    for (const Id id : records) count += outline[id].count;
    const std::string effect = concat({"gives only that table, of ", counted(count, "row")});
    if (layout.is_record_detected) remedies.emplace_back("nodePath", path, effect);
  };
  offer(roles.records, layout.record_paths_text());
  for (const Id list : census.lists()) {
    if (remedies.size() == kMostLists) break;
    const bool is_known = std::ranges::any_of(named, [&](Id id) { return id == list || census.lies_in(list, id); });
    if (is_known || roles.of[list] != Role::outside) continue;
    named.push_back(list);
    offer({list}, outline.path_to(list));
  }
  if (!layout.is_record_detected) remedies.emplace_back("outsideValues", false, "leaves them out");
  diagnostics.warn(
      "XML_SEVERAL_TABLES", 0,
      {"the document holds several tables: the values outside ", layout.record_paths_text(), " need over ",
       kMostOutsideColumns, " columns. A workbook (.xlsx), a zip or a folder can hold them all, as related tables"},
      remedies);
}

}  // namespace rowtree::flatten

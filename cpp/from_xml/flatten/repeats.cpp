#include "from_xml/flatten/repeats.h"

#include <algorithm>
#include <string>
#include <utility>

#include "formats/json/keys.h"

namespace rowtree::flatten {
namespace {

/// Keeps the columns of one instance together: a[1]/x, a[1]/y, a[2]/x, a[2]/y.
class Numberer {
 public:
  Numberer(const Repeats& repeats, const Layout& layout)
      : repeats_(&repeats), layout_(&layout), numbered_(layout.columns.limits()) {}

  Columns number() && {
    std::vector<Id> all(layout_->columns.all().size());
    for (Id column = 0; column < all.size(); ++column) all[column] = column;
    add_group(all, 0, 1);
    return std::move(numbered_);
  }

 private:
  /// The first step from `step` on that gets a number, or the number of steps.
  [[nodiscard]] std::size_t next_repeating(Id column, std::size_t step) const {
    const Column& whole = layout_->columns.all()[column];
    const select::ColumnPath& path = whole.path;
    const bool is_joined = !path.is_absolute || (whole.is_given && layout_->takes_outside_values);
    if (!layout_->numbers_repeats && is_joined) return path.steps.size();
    while (step < path.steps.size() && repeats_->most(column, step) <= 1) ++step;
    return step;
  }

  // Each level at least doubles `copies`, so the limit on columns bounds the recursion.
  // NOLINTNEXTLINE(misc-no-recursion)
  void add_group(const std::vector<Id>& columns, std::size_t first_step, std::uint64_t copies) {
    if (copies > numbered_.limits().max_columns) numbered_.refuse_count();
    NameTable group_keys;
    std::vector<std::vector<Id>> groups;
    for (const Id column : columns) {
      const std::vector<Id>& steps = repeats_->steps_of(column);
      const std::size_t step = next_repeating(column, first_step);
      const Id group =
          group_keys.intern(step < steps.size() ? NameTable::Key{steps[step]} : NameTable::Key{kNone, column});
      if (group == groups.size()) groups.emplace_back();
      groups[group].push_back(column);
    }
    for (const std::vector<Id>& group : groups) {
      const std::size_t step = next_repeating(group.front(), first_step);
      if (step == repeats_->steps_of(group.front()).size()) {
        add_column(group.front());
        continue;
      }
      const std::uint64_t most = repeats_->most(group.front(), step);
      for (positions_.push_back(1); positions_.back() <= most; ++positions_.back()) {
        add_group(group, step + 1, copies * most);
      }
      positions_.pop_back();
    }
  }

  void add_column(Id source) {
    Column column = layout_->columns.all()[source];
    const bool is_headed_by_path = column.heading == column.path.text();
    const bool is_headed_by_keys = column.heading == json::column_name(column.path.text());
    std::size_t step = 0;
    for (const Id position : positions_) {
      step = next_repeating(source, step);
      column.path.steps[step++].index = position;
      column.heading += concat({"[", position, "]"});
    }
    const std::string path = column.path.text();
    if (is_headed_by_path || is_headed_by_keys) column.heading = is_headed_by_path ? path : json::column_name(path);
    // Given columns may come from an earlier report, and then have the context's among them.
    if (column.path.is_absolute) {
      const auto [first, is_new] = absolute_paths_.emplace(path, numbered_.all().size());
      if (!is_new && !column.is_given) {
        numbered_.all()[first->second].context_steps = column.context_steps;
        return;
      }
    }
    // Not every combination of numbers need occur.
    column.is_given &= positions_.empty();
    numbered_.add(std::move(column));
  }

  const Repeats* repeats_;
  const Layout* layout_;
  Columns numbered_;
  /// The numbers of the groups that are being added, outermost first.
  std::vector<Id> positions_;
  NameMap absolute_paths_;
};

}  // namespace

Repeats::Repeats(const Outline& outline, const Roles& given_roles, const select::Prefixes& prefixes,
                 const Layout& layout)
    : outline_(&outline), layout_(&layout), steps_(prefixes, outline.document().namespaces()) {
  const Id from_record = steps_.add_root();
  const Id from_document = steps_.add_root();
  const Id from_ancestor = steps_.add_root();
  const Id exploded = steps_.add_root();
  for (const Column& column : layout.columns.all()) {
    const Id root = column.path.is_absolute ? from_document : column.path.levels_up > 0 ? from_ancestor : from_record;
    steps_by_column_.push_back(steps_.add_path(root, column.path.steps));
  }
  steps_.add_path(exploded, layout.explode.steps);
  most_ = std::vector<std::uint64_t>(steps_.size());

  std::vector<Role> roles = given_roles.of;
  for (const Id record : given_roles.records) {
    const xml::NamespaceId own_namespace = outline[record].namespace_id;
    // An exploded element comes once in a row, as the record does.
    for (const Match& match : follow({record, exploded}, own_namespace)) roles[match.path] = Role::record;
    count(follow({record, from_record}, own_namespace), roles);
  }
  for (Id id = outline.size(); id-- > 1;) {
    const Role above = roles[outline[id].parent];
    const bool is_taken = layout.takes_outside_values && roles[id] == Role::outside;
    roles[id] = is_taken || above == Role::context || above == Role::in_context ? Role::in_context : Role::outside;
  }
  std::vector<xml::NamespaceId> counted;
  for (Id root = outline[Outline::kDocument].first_child; root != kNone; root = outline[root].next_sibling) {
    const xml::NamespaceId own =
        given_roles.outer_namespaces.empty() ? given_roles.namespace_id : given_roles.outer_namespaces[root];
    if (std::ranges::count(counted, own) == 0)
      count(follow({Outline::kDocument, from_document}, counted.emplace_back(own)), roles);
  }
}

std::vector<Repeats::Match> Repeats::follow(Match root, xml::NamespaceId own_namespace) {
  std::vector<Match> matches{root};
  for (std::size_t at = 0; at < matches.size(); ++at) {
    const Match parent = matches[at];
    for (Id id = (*outline_)[parent.path].first_child; id != kNone; id = (*outline_)[id].next_sibling) {
      const Outline::Path& seen = (*outline_)[id];
      for (const Id step : steps_.matches(parent.step, seen.name(), seen.is_attribute, own_namespace)) {
        matches.push_back({id, step});
      }
    }
  }
  return matches;
}

void Repeats::count(const std::vector<Match>& matches, const std::vector<Role>& roles) {
  // One step may take several paths of one parent, as `*` does, and then has room for all of them.
  NameTable sum_keys;
  std::vector<std::uint64_t> sums;
  for (const Match& match : matches) {
    const Outline::Path& seen = (*outline_)[match.path];
    const Role role = roles[match.path];
    if (seen.is_attribute || (role != Role::in_record && role != Role::in_context)) continue;
    const Id sum = sum_keys.intern({match.step, seen.parent});
    if (sum == sums.size()) sums.push_back(0);
    sums[sum] += seen.most_per_parent;
    most_[match.step] = std::max(most_[match.step], sums[sum]);
  }
}

std::uint64_t Repeats::most(std::size_t column, std::size_t step) const {
  const Column& whole = layout_->columns.all()[column];
  const select::Step& named = whole.path.steps[step];
  const bool is_chosen = named.index > 0 || !named.conditions.empty() || !whole.fallbacks.empty();
  return is_chosen ? 1 : most_[steps_by_column_[column][step]];
}

Columns number_repeats(const Repeats& repeats, const Layout& layout) { return Numberer(repeats, layout).number(); }

}  // namespace rowtree::flatten

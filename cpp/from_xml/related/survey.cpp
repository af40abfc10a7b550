// Speed: warm
#include "from_xml/related/survey.h"

#include <algorithm>
#include <utility>

#include "base/hints.h"
#include "base/text.h"
#include "formats/csv/formula_guard.h"

namespace rowtree::related {
namespace {

constexpr Id kMostPairs = 1'000'000;
/// A document that invents a prefix for each record must not fill the memory.
constexpr std::size_t kMostDeclarations = 200;

}  // namespace

bool is_blank_line(std::string_view text) { return std::ranges::all_of(text, is_space) && text.contains('\n'); }

ROWTREE_APART void Survey::make_room(Id path) {
  facts_.resize(path + 1);
  neighbours_.resize(text_node_of(path) + 1);
}

void Survey::start(Id element) {
  if (element >= facts_.size()) make_room(element);
  Open& parent = open_.back();
  if (!run_.empty()) end_run(parent);
  facts_[parent.path].has_elements = true;
  follow(parent, node_of(element));
  open_.push_back({.path = element});
}

void Survey::tag(Id element, xml::Reader& reader) {
  Facts& facts = facts_[element];
  ++facts.tag_count;
  for (const xml::Binding& binding : reader.declarations()) {
    const std::string_view uri = reader.namespaces().uri(binding.id);
    const auto known = std::ranges::find(facts.declarations, binding.prefix, &Declaration::prefix);
    if (known != facts.declarations.end()) {
      ++known->count;
      known->has_several_uris |= known->uri != uri;
    } else if (facts.tag_count == 1 || facts.declarations.size() < kMostDeclarations) {
      facts.declarations.push_back({.prefix = std::string(binding.prefix), .uri = std::string(uri), .count = 1});
    } else {
      facts.declarations.back().has_several_uris = true;
    }
  }
}

void Survey::follow(Open& parent, Node child) {
  if (parent.last_child != child && parent.last_child != kNone && neighbours_[child].previous != parent.last_child)
    add_follower(parent, child);
  parent.last_child = child;
}

ROWTREE_APART void Survey::add_follower(Open& parent, Node child) {
  neighbours_[child].previous = parent.last_child;
  const Id count = pairs_.size();
  if (count == kMostPairs) {
    facts_[parent.path].is_shuffled |= pairs_.find({parent.last_child, child, {}}) == kNone;
  } else if (pairs_.intern({parent.last_child, child, {}}) == count) {
    neighbours_[parent.last_child].followers.push_back(child);
  }
}

void Survey::attribute(Id attribute, PaddedView value) {
  if (attribute >= facts_.size()) make_room(attribute);
  if (value.empty()) return;
  open_.back().is_filled = true;
  ++facts_[attribute].filled_count;
  if ((*outline_)[attribute].namespace_id != xml::kNoNamespace && !value.contains(':'))
    facts_[attribute].has_unprefixed_value = true;
  if (is_guarded_) facts_[attribute].looks_guarded |= csv::looks_guarded(value);
}

void Survey::text(PaddedView text, bool is_blank) {
  is_run_blank_ &= is_blank;
  if (run_.size() <= most_bytes_) run_.commit(copy_short(run_.reserve(text.size()), text));
}

/// Of text that has an element beside it.
void Survey::end_run(Open& parent) {
  Facts& facts = facts_[parent.path];
  if (is_run_blank_) {
    facts.has_inner_space |= run_.view().front() != '\n' && !run_.view().contains('\n');
  } else {
    parent.is_filled = true;
    facts.most_runs = std::max(facts.most_runs, ++parent.runs);
    if (is_guarded_) facts.looks_guarded |= csv::looks_guarded(run_.view());
    follow(parent, text_node_of(parent.path));
  }
  run_.clear();
  is_run_blank_ = true;
}

void Survey::end(Id element) {
  Open& open = open_.back();
  Facts& facts = facts_[element];
  if (!run_.empty() && open.last_child != kNone) end_run(open);
  if (!run_.empty()) {
    const bool is_value = !is_blank_line(run_.view());
    (is_value ? facts.has_text : facts.has_blank_line) = true;
    open.is_filled |= is_value;
    if (is_guarded_) facts.looks_guarded |= csv::looks_guarded(run_.view());
    run_.clear();
    is_run_blank_ = true;
  }
  // An element that has a table comes back with its row.
  const bool is_filled = open.is_filled || (*outline_)[element].repeats();
  open_.pop_back();
  open_.back().is_filled |= is_filled;
  facts.filled_count += is_filled ? 1 : 0;
}

}  // namespace rowtree::related

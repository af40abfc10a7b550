#include "stages/keyed_tree.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace rowtree::table {
namespace {

/// The indexes of the fields with the ranks 1, 2…, up to the first rank that no field has.
std::vector<std::size_t> key_fields(const RecordType& type) {
  std::vector<std::size_t> keys;
  for (;;) {
    const auto field = std::ranges::find(type.fields, keys.size() + 1, &Field::key);
    if (field == type.fields.end()) return keys;
    keys.push_back(static_cast<std::size_t>(field - type.fields.begin()));
  }
}

std::string_view key_cell(const Field& field, const Row& row) {
  return field.column < row.cells.size() ? trimmed(row.cells[field.column]) : std::string_view();
}

}  // namespace

std::string KeyedTree::key_problem(std::span<const RecordType> types) {
  for (const RecordType& type : types) {
    const std::size_t count = key_fields(type).size();
    if (std::cmp_not_equal(std::ranges::count_if(type.fields, &Field::key), count)) {
      return concat({"the keys of ", excerpt(type.name), " must have the ranks 1, 2… once each"});
    }
    if (count == 0 && !type.children.empty()) return concat({excerpt(type.name), " needs a field with key 1"});
    // A type without children needs no key of its own: its rows stay in the order of the file.
    if (type.parent != kNone && count < key_fields(types[type.parent]).size() + (type.children.empty() ? 0 : 1)) {
      return concat({excerpt(type.name),
                     type.children.empty() ? " needs the keys of its parent " : " needs more keys than its parent ",
                     excerpt(types[type.parent].name)});
    }
  }
  return {};
}

KeyedTree::KeyedTree(std::span<const RecordType> types, Budget& budget)
    : types_(types), lease_(budget), keys_(types.size()), nodes_(1), rows_(budget) {
  for (std::size_t i = 0; i < types.size(); ++i) keys_[i] = key_fields(types[i]);
}

const std::string& KeyedTree::key_of(std::size_t owner, std::size_t type, const Row& row) {
  // No UTF-8 text holds this byte.
  constexpr char kSeparator = '\xFF';
  value_.clear();
  value_.append_number(owner);
  for (std::size_t rank = 0; rank < keys_[owner].size(); ++rank) {
    const Field& field = types_[type].fields[keys_[type][rank]];
    const std::string_view text = key_cell(field, row);
    value_.push(kSeparator);
    const std::size_t start = value_.size();
    // A type that was only detected may differ between parent and child, so it must not change the key.
    if (text.empty() || field.is_detected || !is_read(read_value(field.type, text, field.spelling_in(row), value_))) {
      value_.append(text);
    } else if (field.type == Type::decimal && value_.view().substr(start).contains('.')) {
      while (value_.view().back() == '0') value_.truncate(value_.size() - 1);
      if (value_.view().back() == '.') value_.truncate(value_.size() - 1);
    }
  }
  return key_ = value_.view();
}

KeyedTree::Link KeyedTree::add(std::size_t type, const Row& row, bool is_valid) {
  constexpr std::size_t kBytesPerKey = 56;
  std::uint32_t parent = 0;
  if (types_[type].parent != kNone) {
    const auto found = nodes_by_key_.find(std::string_view(key_of(types_[type].parent, type, row)));
    if (found == nodes_by_key_.end() && is_valid) return Link::orphan;
    parent = found == nodes_by_key_.end() || (found->second & kClosed) != 0 ? kRejected : found->second;
  }
  const auto node = is_valid && parent != kRejected ? static_cast<std::uint32_t>(nodes_.size()) : kRejected;
  if (!types_[type].children.empty()) {
    std::uint32_t& owner = nodes_by_key_[key_of(type, type, row)];
    if (owner != 0 && owner != kRejected && node != kRejected) return Link::repeated_key;
    if (owner == 0) key_bytes_ += kBytesPerKey + key_.size();
    owner = owner != 0 && node == kRejected ? owner | kClosed : node;
  }
  if (node != kRejected) {
    nodes_.push_back({.parent = parent});
    Node& above = nodes_[parent];
    (above.last_child == 0 ? above.first_child : nodes_[above.last_child].next_sibling) = node;
    above.last_child = node;
  }
  if ((node != kRejected && !rows_.add(row)) || !lease_.resize(key_bytes_ + nodes_.capacity() * sizeof(Node))) {
    lease_.refuse(row.position(), {"the rows of a keyed hierarchy, which are held until the file ends,"},
                  {Remedy("hierarchy.style", "ordered", "holds none, if the file is sorted")});
  }
  return parent == kRejected ? Link::under_rejected : Link::linked;
}

std::string KeyedTree::describe(Link link, std::size_t type, const Row& row) {
  const std::size_t owner = link == Link::orphan ? types_[type].parent : type;
  std::string key;
  for (std::size_t rank = 0; rank < keys_[owner].size(); ++rank) {
    const Field& field = types_[type].fields[keys_[type][rank]];
    key += concat({rank == 0 ? "" : ", ", field.name, " ", excerpt(key_cell(field, row))});
  }
  const std::string name = excerpt(types_[type].name);
  if (link == Link::orphan) {
    return concat({"this ", name, " row has no ", excerpt(types_[owner].name), " row with ", key, " before it"});
  }
  const std::uint32_t first = nodes_by_key_[key_of(type, type, row)] & ~kClosed;
  return concat({"this ", name, " row has the same key as line ", rows_.at(first - 1).line, ": ", key});
}

const Row* KeyedTree::next() {
  if (current_ == kRejected) return nullptr;
  std::uint32_t following = nodes_[current_].first_child;
  for (; following == 0 && current_ != 0; current_ = nodes_[current_].parent) following = nodes_[current_].next_sibling;
  current_ = following == 0 ? kRejected : following;
  return following == 0 ? nullptr : &rows_.at(following - 1);
}

}  // namespace rowtree::table

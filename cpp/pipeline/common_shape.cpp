#include "pipeline/common_shape.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "pipeline/names.h"
#include "pipeline/sink_cells.h"

namespace rowtree::table {
namespace {

std::span<const Field> imported_fields(const RecordType& type) { return std::span(type.fields).first(type.imported); }

Type type_for_both(Type first, Type second) {
  if (first == second) return first;
  return is_number(first) && is_number(second) ? Type::decimal : Type::text;
}

[[noreturn]] void fail_changed() { fail("SOURCE_CHANGED", {}, {"the table changed between its two readings"}); }

}  // namespace

[[gnu::flatten]] const Record& Arrangement::rearrange(const Plan& plan, const Record& record) {
  values_.assign(plan.width, {});
  types_.assign(plan.width, CellType::unknown);
  for (const Move& move : plan.moves) {
    values_[move.to] = record.values[move.from];
    types_[move.to] = cell_type(*move.field, record.row);
  }
  row_ = *record.row;
  row_.cells = values_;
  row_.types = types_;
  record_ = {.type = plan.type, .values = values_, .filled = plan.width, .most_bytes = record.most_bytes, .row = &row_};
  return record_;
}

std::vector<std::size_t> CommonShape::Kind::match(std::span<const Field> fields) const {
  std::vector<std::size_t> found(fields.size(), kNone);
  std::string is_taken(columns.size(), 0);
  // A file may have both "id" and "ID", so names that are equal come first.
  for (const NameMap* names : {&by_name, &by_folded_name}) {
    for (std::size_t at = 0; at < fields.size(); ++at) {
      if (found[at] != kNone) continue;
      const auto entry = names->find(names == &by_name ? fields[at].name : folded(fields[at].name));
      if (entry != names->end() && std::exchange(is_taken[entry->second], 1) == 0) found[at] = entry->second;
    }
  }
  return found;
}

void CommonShape::Kind::add(std::span<const Field> fields) {
  const std::vector<std::size_t> found = match(fields);
  for (std::size_t at = 0; at < fields.size(); ++at) {
    const Field& field = fields[at];
    const bool is_typed = !field.is_detected || !field.sample.example().empty();
    if (found[at] == kNone) {
      by_name.try_emplace(field.name, columns.size());
      by_folded_name.try_emplace(folded(field.name), columns.size());
      // They lie in the file's reader.
      columns.emplace_back(Column{.field = field, .is_typed = is_typed}).field.null_values = {};
      continue;
    }
    Column& column = columns[found[at]];
    Type& type = column.field.type;
    column.files_differ |= field.type != type;
    if (is_typed) type = std::exchange(column.is_typed, true) ? type_for_both(type, field.type) : field.type;
  }
}

std::size_t CommonShape::find_kind(std::string_view name) const {
  const auto found = std::ranges::find(kinds_, name, &Kind::name);
  return found == kinds_.end() ? kNone : static_cast<std::size_t>(found - kinds_.begin());
}

void CommonShape::add(const Shape& shape) {
  shape_.has_headings |= shape.has_headings;
  for (const RecordType& type : shape.types) {
    const std::string parent = type.parent == kNone ? "" : shape.types[type.parent].name;
    const std::size_t known = find_kind(type.name);
    Kind& kind = known != kNone ? kinds_[known] : kinds_.emplace_back(Kind{type.value, type.name, parent, type.depth});
    if (kind.parent != parent) {
      fail("CSV_ORPHAN_ROW", {}, {"the record type ", excerpt(type.name), " has another parent in an earlier file"},
           {Remedy("hierarchy.recordTypes", "lists the types with their parents")});
    }
    kind.add(imported_fields(type));
    files_differ_ |= std::ranges::any_of(kind.columns, &Column::files_differ);
  }
}

class CommonShape::TypeStage final : public RowStage {
 public:
  explicit TypeStage(const CommonShape& common) : common_(&common) {}

  void prepare(std::size_t /*record_type*/, RecordType& type) override {
    const std::size_t known = common_->find_kind(type.name);
    if (known == kNone) return;
    const Kind& kind = common_->kinds_[known];
    const std::vector<std::size_t> columns = kind.match(type.fields);
    for (std::size_t at = 0; at < columns.size(); ++at) {
      Field& field = type.fields[at];
      if (field.is_detected && columns[at] != kNone) field.type = kind.columns[columns[at]].field.type;
    }
  }

  Verdict apply(EditedRow& /*row*/, Fault& /*fault*/) override { return Verdict::kept; }

 private:
  const CommonShape* common_;
};

std::unique_ptr<RowStage> CommonShape::type_stage() const {
  return files_differ_ ? std::make_unique<TypeStage>(*this) : nullptr;
}

void CommonShape::explain_types(Diagnostics diagnostics) const {
  for (const Kind& kind : kinds_) {
    for (const Column& column : kind.columns) {
      if (!column.files_differ || column.field.type != Type::text) continue;
      diagnostics.warn("CSV_MIXED_COLUMN", 0,
                       {"column ", excerpt(column.field.name), " stays text, since no other type fits every file"},
                       {Remedy("overrides", "gives it a type")});
    }
  }
}

std::vector<std::size_t> CommonShape::Kind::order(std::span<const Value> selected) const {
  std::vector<std::size_t> kept;
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const Column& column : columns) names.push_back(column.field.name);
  const NameIndex index(names);
  std::string is_kept(columns.size(), 0);
  for (const Value& name : selected) {
    const std::size_t column = index.find(name.text());
    if (column == kNone && columns.empty()) continue;
    if (column == kNone) {
      const std::vector<std::string_view> known(names.begin(), names.end());
      fail("CSV_MISSING_COLUMN", {}, {"no column is named ", excerpt(name.text()), "; there are ", list_some(known)},
           {Remedy("select", "must name the table's own columns")});
    }
    if (std::exchange(is_kept[column], 1) != 0) fail_option("select", {"names ", excerpt(name.text()), " twice"});
    kept.push_back(column);
  }
  // The fields that an option adds, such as SYS.INPUTFILE, come last, and need not be selected.
  for (const bool is_added : {false, true}) {
    for (std::size_t at = 0; at < columns.size(); ++at) {
      const bool is_wanted = (columns[at].field.column == kNone) == is_added && (is_added || selected.empty());
      if (is_wanted && is_kept[at] == 0) kept.push_back(at);
    }
  }
  return kept;
}

const Shape& CommonShape::close(std::span<const Value> selected) {
  shape_.types = std::vector<RecordType>(std::max<std::size_t>(kinds_.size(), 1));
  for (std::size_t index = 0; index < kinds_.size(); ++index) {
    Kind& kind = kinds_[index];
    RecordType& type = shape_.types[index];
    type.value = kind.value;
    type.name = kind.name;
    type.depth = kind.depth;
    type.is_seen = true;
    if (kind.depth > 0) shape_.types[type.parent = find_kind(kind.parent)].children.push_back(index);
    for (const std::size_t at : kind.order(selected)) {
      Column& column = kind.columns[at];
      column.place = type.fields.size();
      type.fields.emplace_back(column.field).column = column.place;
    }
    type.imported = type.width = type.fields.size();
  }
  return shape_;
}

Arrangement CommonShape::arrangement_of(const Shape& shape) const {
  ROWTREE_ASSERT(shape_.types.size() >= kinds_.size());
  Arrangement arrangement;
  for (const RecordType& type : shape.types) {
    const std::size_t index = find_kind(type.name);
    if (index == kNone) fail_changed();
    const Kind& kind = kinds_[index];
    Arrangement::Plan plan{.type = index, .width = shape_.types[index].imported};
    plan.is_same = index == arrangement.plans_.size() && plan.width == type.imported;
    const std::vector<std::size_t> columns = kind.match(imported_fields(type));
    for (std::size_t at = 0; at < columns.size(); ++at) {
      if (columns[at] == kNone) fail_changed();
      const Column& column = kind.columns[columns[at]];
      if (type_for_both(column.field.type, type.fields[at].type) != column.field.type) fail_changed();
      plan.is_same = plan.is_same && column.place == at;
      if (column.place != kNone) plan.moves.push_back({&type.fields[at], at, column.place});
    }
    arrangement.plans_.push_back(std::move(plan));
  }
  return arrangement;
}

}  // namespace rowtree::table

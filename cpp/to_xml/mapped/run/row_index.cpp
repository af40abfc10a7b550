#include "to_xml/mapped/run/row_index.h"

#include "base/decimal.h"
#include "base/hints.h"
#include "base/text.h"

namespace rowtree::mapped {

void append_cell_key(Buffer& out, std::string_view cell, table::Type type, const table::Spelling& spelling) {
  cell = trimmed(cell);
  const std::size_t start = out.size();
  if (type == table::Type::text || cell.empty() || !table::is_read(table::read_value(type, cell, spelling, out))) {
    out.append(cell);
  } else if (table::is_number(type)) {
    const DecimalParts number = parts_of(out.view().substr(start));
    out.truncate(out.size() - (number.scale - number.fraction.size()));
    if (number.scale > 0 && number.fraction.empty()) out.truncate(out.size() - 1);
  }
}

[[gnu::flatten]] void RowIndex::add_to_key(const table::Field& field, std::string_view cell,
                                           const table::Spelling& spelling) {
  append_cell_key(key_, cell, field.type, spelling);
  key_.push(kPieceEnd);
  parts_.push_back({.field = &field, .cell = cell});
}

RowIndex::Match* RowIndex::add(std::uint32_t row, std::uint64_t line) {
  constexpr std::size_t kEntryBytes = 64;
  ++rows_;
  if (is_key_blank()) return nullptr;
  const NameTable::Id number = keys_.intern({.name = key_.view()});
  if (number < matches_.size()) return &matches_[number];
  matches_.push_back({.row = row, .line = static_cast<std::uint32_t>(line)});
  bytes_ += key_.size() + kEntryBytes;
  return nullptr;
}

const RowIndex::Match* RowIndex::find(Fault& fault) {
  const NameTable::Id number = is_key_blank() ? NameTable::kNone : keys_.find({.name = key_.view()});
  if (number == NameTable::kNone) {
    fault = refuse("GENERATE_NO_MATCH", {"which no valid row of ", table_, " has"});
    return nullptr;
  }
  const Match& match = matches_[number];
  if (match.rival_line == 0) return &match;
  fault = refuse("GENERATE_TWO_MATCHES",
                 {"which lines ", match.line, " and ", match.rival_line, " of ", table_, " both have"});
  return nullptr;
}

ROWTREE_APART Fault RowIndex::refuse(const char* code, Pieces cause) const {
  Fault fault{.code = code};
  for (const auto& [field, cell] : parts_) {
    const std::string value = trimmed(cell).empty() ? "blank" : excerpt(cell);
    fault.cause += concat({fault.cause.empty() ? "" : " and ", "column ", excerpt(field->name), " is ", value});
    fault.issues.push_back({field->name, std::string(cell), code, concat({"is ", value, ", ", concat(cause)})});
  }
  fault.cause += concat({parts_.empty() ? "its key is blank" : "", ", ", concat(cause)});
  return fault;
}

}  // namespace rowtree::mapped

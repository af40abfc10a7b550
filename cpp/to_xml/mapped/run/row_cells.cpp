// Speed: warm
#include "to_xml/mapped/run/row_cells.h"

#include "base/hints.h"
#include "base/text.h"
#include "to_xml/mapped/run/packing.h"

namespace rowtree::mapped {
namespace {

using table::CellType;
using Source = Column::Source;

ROWTREE_INLINE PaddedView unless_blank(PaddedView cell) {
  const bool is_blank = cell.empty() || ((cell.front() <= ' ' || cell.front() > '~') && trimmed(cell).empty());
  return is_blank ? PaddedView() : cell;
}

}  // namespace

RowCells::RowCells(const Mapping& mapping, const Columns& columns)
    : columns_(&columns),
      takes_values_(!mapping.has_schema),
      keeps_white_space_(mapping.has_exact_cells),
      shares_(mapping.tables.size()),
      texts_(columns.size()),
      types_(columns.size()),
      made_(columns.size()) {
  for (std::size_t at = 0; at < columns.size(); ++at) {
    const Column& column = columns[at];
    Share& share = shares_[column.table];
    if (!column.is_used) continue;
    (column.source == Source::cell    ? share.cells
     : column.source < Source::pieces ? share.numbers
                                      : share.derived)
        .push_back(at);
  }
}

[[gnu::flatten]] void RowCells::take(std::size_t table, const table::Record& record, std::uint64_t row_number,
                                     std::uint64_t document_number) {
  const table::Row& row = *record.row;
  inherited_.clear();
  const bool has_values = !record.values.empty();
  for (const std::size_t column : shares_[table].cells) {
    const table::Field& field = columns_->field(column);
    const bool is_typed = field.type != table::Type::text;
    // A typed field's value is respelt, and its item may want the cell as written.
    if (has_values && (!is_typed || takes_values_ || field.column >= row.cells.size())) {
      const PaddedView value = record.values[(*columns_)[column].from];
      texts_[column] = keeps_white_space_ ? value : unless_blank(value);
      types_[column] = is_typed ? canonical_type_of(field.type) : row.type_at(field.column);
    } else {
      texts_[column] = field.column < row.cells.size() ? unless_blank(row.cells[field.column]) : PaddedView();
      types_[column] = row.type_at(field.column);
    }
  }
  for (const std::size_t column : shares_[table].numbers) {
    made_[column].clear();
    made_[column].append_number((*columns_)[column].source == Source::row_number ? row_number : document_number);
    texts_[column] = made_[column].view();
    types_[column] = CellType::number;
  }
}

[[gnu::flatten]] void RowCells::derive(std::size_t table) {
  for (const std::size_t column : shares_[table].derived) {
    const Source source = (*columns_)[column].source;
    source == Source::pieces ? split(column) : source == Source::flag ? read_flag(column) : evaluate(column);
  }
}

void RowCells::split(std::size_t column) {
  const Column& rule = (*columns_)[column];
  Buffer& pieces = made_[column];
  pieces.clear();
  types_[column] = types_[rule.from];
  for (std::string_view rest = texts_[rule.from]; !rest.empty();) {
    const std::size_t end = std::min(rest.find(rule.separator), rest.size());
    if (const std::string_view piece = trimmed(rest.substr(0, end)); !piece.empty()) {
      if (!pieces.empty()) pieces.push(kPieceEnd);
      pieces.append(piece);
    }
    rest.remove_prefix(std::min(end + rule.separator.size(), rest.size()));
  }
  texts_[column] = pieces.view();
}

void RowCells::read_flag(std::size_t column) {
  const PaddedView cell = unless_blank(texts_[(*columns_)[column].from]);
  texts_[column] = find_word("false|no|0|", trimmed(cell)) >= 0 ? PaddedView() : cell;
}

void RowCells::evaluate(std::size_t column) {
  const Column& rule = (*columns_)[column];
  formula::Formula& formula = *rule.formula;
  for (std::size_t at = 0; at < rule.operands.size(); ++at)
    formula.set(at, texts_[rule.operands[at]], types_[rule.operands[at]]);
  if (formula.evaluate()) {
    texts_[column] =
        rule.source == Source::condition && !formula.is_true() ? PaddedView() : unless_blank(formula.value());
    types_[column] = formula.cell_type();
  } else {
    if (made_[column].empty()) made_[column].push('#');
    texts_[column] = made_[column].view();
    types_[column] = CellType::unreadable;
  }
}

void RowCells::clear(std::size_t table) {
  for (const std::size_t column : shares_[table].cells) texts_[column] = {};
}

void RowCells::pack(std::size_t table, Buffer& out) const {
  for (const auto* columns : {&shares_[table].cells, &shares_[table].numbers}) {
    for (const std::size_t column : *columns) {
      out.push(static_cast<char>(types_[column]));
      append_sized(out, texts_[column]);
    }
  }
}

void RowCells::unpack(std::size_t table, const char* record) {
  for (const auto* columns : {&shares_[table].cells, &shares_[table].numbers}) {
    for (const std::size_t column : *columns) {
      types_[column] = static_cast<CellType>(*record++);
      texts_[column] = take_sized(record);
    }
  }
}

}  // namespace rowtree::mapped

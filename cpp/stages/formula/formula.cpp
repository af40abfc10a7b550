// Speed: hot
#include "stages/formula/formula.h"

#include <utility>

#include "base/hints.h"
#include "stages/formula/builder.h"
#include "stages/formula/operations.h"

namespace rowtree::formula {
namespace {

/// After a row that built more text than this, the terms give their memory back.
constexpr std::size_t kMostKeptBytes = std::size_t{16} << 10;

void set_input(Term& input, std::string_view text, table::CellType type) {
  input.datum.text = text;
  input.datum.cell_type = type;
  input.run = type == table::CellType::unreadable ? unreadable : nullptr;
}

/// A column of dates may hold one with a time, and the reverse.
ROWTREE_APART void append_moment_as(Buffer& out, Type type, table::Moment moment) {
  const bool is_midnight =
      moment.hour + moment.minute + moment.second == 0 && without_trailing_zeros(moment.fraction).empty();
  const bool fits = moment.has_date == (type != Type::time) && (type != Type::date || is_midnight);
  if (fits) moment.has_time = type != Type::date;
  table::append_moment(out, moment);
  if (!fits) refuse({"its result ", out.view(), " is not a ", table::name_of(type), ", as in the first rows"});
}

}  // namespace

struct Formula::Program : Tree {
  ROWTREE_APART void release_texts() {
    for (const auto& term : terms) {
      if (!term->is_constant) term->buffer = Buffer();
    }
    value = Buffer();
  }

  Term* root = nullptr;
  bool is_condition = false;
  table::Field result;
  Buffer value;
  Fault fault;
  table::CellType cell_type = table::CellType::unknown;
};

ROWTREE_COLD Formula::Formula(const Source& source, std::span<const table::Field> fields, Environment& environment)
    : program_(std::make_unique<Program>()) {
  Program& program = *program_;
  program.evaluation.environment = &environment;
  Builder builder(source, fields, program);
  program.root = builder.finish(parse(source.text, builder));
  if (program.inputs.size() == 1) program.evaluation.only_cell = program.inputs[0];
  program.is_condition = source.is_condition;
  program.result.type = program.root->type;
  program.result.spelling.decimal_mark = '.';
  program.result.may_round = program.may_round;
  program.cell_type = table::is_number(program.root->type)   ? table::CellType::number
                      : table::is_moment(program.root->type) ? table::CellType::moment
                                                             : table::CellType::boolean;
  if (program.root->type != Type::text) return;
  program.result.spelling = program.root->spelling;
  // What the result is likely to be is what the column that it hands on is.
  for (std::size_t at = 0; at < program.inputs.size() && program.root->likely != Type::text; ++at) {
    if (program.references[at].kind == Reference::Kind::column && program.inputs[at]->likely == program.root->likely) {
      program.result.sample = fields[program.references[at].field].sample;
    }
  }
}

Formula::Formula(Formula&& other) noexcept = default;
Formula& Formula::operator=(Formula&& other) noexcept = default;
Formula::~Formula() = default;

std::span<const Reference> Formula::references() const { return program_->references; }
const table::Field& Formula::result() const { return program_->result; }
PaddedView Formula::value() const { return program_->value.view(); }
table::CellType Formula::cell_type() const { return program_->cell_type; }
const Fault& Formula::fault() const { return program_->fault; }

void Formula::set(std::size_t reference, std::string_view text, table::CellType type) {
  set_input(*program_->inputs[reference], text, type);
}

bool Formula::evaluate(const table::Row& row, std::span<const std::size_t> columns) {
  const std::span cells = row.cells;
  const std::span types = row.types;
  for (auto input = program_->inputs.begin(); const std::size_t column : columns) {
    set_input(**input++, cells[column], types[column]);
  }
  return evaluate();
}

bool Formula::evaluate() {
  Program& program = *program_;
  if (std::exchange(program.evaluation.text_bytes, 0) > kMostKeptBytes) program.release_texts();
  program.value.clear();
  try {
    const Type type = program.root->type;
    const Datum* datum = program.root->get();
    if (type == Type::text) program.cell_type = datum->cell_type;
    if (datum == nullptr) {
      if (program.is_condition) program.value.append("false");
    } else if (table::is_moment(type)) {
      append_moment_as(program.value, type, datum->moment);
    } else {
      append_datum(program.value, type, *datum);
    }
    return true;
  } catch (Fault& fault) {
    program.fault = std::move(fault);
    return false;
  }
}

}  // namespace rowtree::formula

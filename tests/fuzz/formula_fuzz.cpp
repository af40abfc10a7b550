// The first line is a formula, and each later one a row of cells between `|`. A formula that has seen other rows
// must answer as a fresh one does, in valid UTF-8, and a typed result must be canonical.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "base/utf8.h"
#include "stages/formula/formula.h"
#include "support/run_job.h"

namespace {

using namespace rowtree;

void check_row(formula::Formula& used, formula::Formula fresh, std::string_view row) {
  std::vector<std::string_view> cells;
  for (int count = 0; count < 3; ++count, take(row, '|')) cells.push_back(take_until(row, "|"));
  std::vector<std::string_view> values;
  for (const formula::Reference& reference : used.references()) {
    values.push_back(reference.kind == formula::Reference::Kind::column ? cells[reference.field] : "12");
  }
  const bool is_valid = used.evaluate(values);
  if (is_valid != fresh.evaluate(values)) std::abort();
  if (!is_valid) return;
  const PaddedView value = used.value();
  if (value != fresh.value() || utf8::valid_length(value) != value.size()) std::abort();
  if (value.empty() || used.result().type == table::Type::text) return;
  Buffer again;
  table::read_value(used.result().type, value, used.result().spelling, again);
  if (again.view() != value) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Buffer bytes(std::string_view(reinterpret_cast<const char*>(data), size));
  std::string_view rest = bytes.view().substr(0, utf8::valid_length(bytes.view()));
  const formula::Source source{.text = take_until(rest, "\n"), .allows_totals = true};
  testing::AsciiHost host;
  formula::Environment environment({.params = Value::object({{"p", "2027-01-31"}})}, host);
  std::vector<table::Field> fields{{.name = "a"}, {.name = "b"}, {.name = "c"}};
  fields[1].spelling.decimal_mark = ',';
  try {
    formula::Formula used(source, fields, environment);
    for (int count = 0; count < 8 && take(rest, '\n'); ++count) {
      check_row(used, formula::Formula(source, fields, environment), take_until(rest, "\n"));
    }
  } catch (const Error& error) {
    if (!std::string_view(error.code).contains("FORMULA")) std::abort();
  }
  return 0;
}

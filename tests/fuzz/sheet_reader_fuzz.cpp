// The first byte chooses the chunk size. The rest is a workbook's parts with zero bytes between them, in the order of
// `kParts`; those left out are as given there.
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "base/text.h"
#include "base/utf8.h"
#include "formats/xlsx/workbook_reader.h"

namespace rowtree {
namespace {

struct Part {
  std::string_view path;
  std::string_view text;
};

constexpr std::array<Part, 5> kParts{{
    {"xl/s.xml", ""},
    {"xl/sharedStrings.xml", "<sst><si><t>a</t></si><si><r><t>_x000D_</t></r></si></sst>"},
    {"xl/styles.xml",
     R"(<s><numFmts><numFmt numFmtId="9" formatCode="0000"/></numFmts><cellXfs><xf/><xf numFmtId="14"/>)"
     R"(<xf numFmtId="22"/><xf numFmtId="21"/><xf numFmtId="46"/><xf numFmtId="55"/><xf numFmtId="9"/></cellXfs></s>)"},
    {"xl/workbook.xml", R"(<workbook><sheets><sheet name="A" id="1"/><sheet name="B" id="1"/></sheets></workbook>)"},
    {"xl/_rels/workbook.xml.rels", R"(<r><Relationship Id="1" Type="t/worksheet" Target="s.xml"/></r>)"},
}};

/// The rows and the warnings, or else the error.
std::string read_workbook(const std::array<Part, kParts.size()>& parts, std::size_t chunk) {
  constexpr std::size_t kMostRows = 2000;
  std::array<Input, kParts.size()> inputs;
  std::array<std::size_t, kParts.size()> fed{};
  xlsx::Package package;
  for (std::size_t at = 0; at < parts.size(); ++at) package.add(parts[at].path, inputs[at]);
  const Limits limits{.max_record_bytes = 1U << 16U, .max_columns = 1000};
  Budget budget(1U << 16U);
  Report report;
  std::string rows;
  try {
    xlsx::WorkbookReader reader(package, {}, limits, budget, Diagnostics(report));
    for (std::size_t count = 0; count < kMostRows;) {
      const Status read = reader.next();
      if (read == Status::end) break;
      if (read == Status::row) {
        if (reader.row().line != ++count) std::abort();
        for (std::size_t column = 0; column < reader.row().cells.size(); ++column) {
          const PaddedView cell = reader.row().cells[column];
          // Row frames are not checked again.
          if (utf8::valid_length(cell) != cell.size()) std::abort();
          rows += concat({count, static_cast<int>(reader.row().type_at(column)), cell, ","});
        }
        continue;
      }
      Input& input = reader.input();
      const auto at = static_cast<std::size_t>(&input - inputs.data());
      const std::string_view next = parts[at].text.substr(fed[at], chunk);
      fed[at] = read == Status::rewind ? 0 : fed[at] + next.size();
      if (read == Status::rewind) {
        input.restart({});
      } else if (next.empty()) {
        input.end();
      } else {
        input.append(next);
      }
    }
  } catch (const Error& error) {
    // Which of two limits is met first may depend on where a text is cut.
    return error.code;
  }
  return rows + std::string(report.events().view());
}

}  // namespace
}  // namespace rowtree

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 1) return 0;
  auto parts = rowtree::kParts;
  std::string_view rest(reinterpret_cast<const char*>(data) + 1, size - 1);
  for (rowtree::Part& part : parts) {
    part.text = rowtree::take_until(rest, {"\0", 1});
    if (!rowtree::take(rest, '\0')) break;
  }
  if (rowtree::read_workbook(parts, std::string_view::npos) != rowtree::read_workbook(parts, 1 + data[0] % 70U))
    std::abort();
  return 0;
}

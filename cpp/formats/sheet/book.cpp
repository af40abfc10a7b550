#include "formats/sheet/book.h"

#include "base/error.h"
#include "base/text.h"

namespace rowtree::sheet {
namespace {

std::string key_of(std::string_view path) {
  std::string key;
  for (std::size_t at = 0; at < path.size(); ++at) {
    const bool is_escape =
        path[at] == '%' && at + 2 < path.size() && is_hex_digit(path[at + 1]) && is_hex_digit(path[at + 2]);
    key += to_lower(is_escape ? static_cast<char>(hex_value(path[at + 1]) * 16 + hex_value(path[at + 2])) : path[at]);
    if (is_escape) at += 2;
  }
  return key;
}

}  // namespace

Book::Book(Parts& parts, const Limits& limits, Budget& budget)
    : formats(budget), parts_(&parts), limits_(&limits), budget_(&budget), lease_(budget) {
  std::uint32_t number = 0;
  for (const std::string& name : parts.names()) part_numbers_.try_emplace(key_of(name), number++);
}

bool Book::has_part(std::string_view path) const { return part_numbers_.contains(key_of(path)); }

std::unique_ptr<Part> Book::open_part(std::string_view path, bool is_binary) const {
  if (path.empty()) return parts_->open(0, is_binary);
  const auto found = part_numbers_.find(key_of(path));
  if (found == part_numbers_.end()) fail_damaged({"its part ", excerpt(path), " is missing"});
  return parts_->open(found->second, is_binary);
}

std::optional<std::size_t> Book::number_of_sheet(std::string_view name) {
  for (; sheets_numbered_ < sheets.size(); ++sheets_numbered_)
    sheet_numbers_.try_emplace(sheets[sheets_numbered_].name, sheets_numbered_);
  const auto found = sheet_numbers_.find(name);
  if (found == sheet_numbers_.end()) return {};
  return found->second;
}

void Book::hold(std::size_t text_bytes) {
  constexpr std::size_t kItemBytes = 100;
  if (!lease_.resize(lease_.bytes() + kItemBytes + text_bytes)) lease_.refuse({}, {"the workbook's sheets and styles"});
}

void fail_damaged(Pieces how) { fail("XLSX_DAMAGED", {}, {"the workbook is damaged: ", concat(how)}); }

}  // namespace rowtree::sheet

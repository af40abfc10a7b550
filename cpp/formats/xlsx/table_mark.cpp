#include "formats/xlsx/table_mark.h"

#include "base/message.h"
#include "base/text.h"
#include "base/utf8.h"

namespace rowtree::xlsx {

std::string TableMark::formula() const {
  // Excel takes 8,192 characters in a formula, and 255 in each of its strings.
  constexpr std::size_t kLongestText = 3000;
  constexpr std::size_t kLongestString = 250;
  const std::string text = concat({sheet, continues ? "/next/" : "/first/", utf8::prefix(table, kLongestText)});
  std::string formula;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view piece = utf8::prefix(rest, kLongestString);
    rest.remove_prefix(piece.size());
    formula += '"';
    for (const char byte : piece) formula.append(byte == '"' ? 2 : 1, byte);
    formula += rest.empty() ? "\"" : "\"&";
  }
  return formula;
}

TableMark TableMark::read(std::string_view formula) {
  std::string text;
  while (take(formula, '"')) {
    text += take_until(formula, "\"");
    if (take(formula, '"') && !take(formula, '&') && formula.starts_with('"')) text += '"';
  }
  std::string_view rest = text;
  TableMark mark{.sheet = std::string(take_until(rest, "/"))};
  mark.continues = take(rest, '/') && take_until(rest, "/") == "next";
  if (take(rest, '/')) mark.table = rest;
  return mark;
}

}  // namespace rowtree::xlsx

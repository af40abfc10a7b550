#include "formats/ods/styles.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"

namespace rowtree::ods {
namespace {

constexpr std::size_t kMostPlaces = 40;
constexpr std::size_t kLongestCode = 1024;

/// `value()>=0` as `[>=0]`.
std::string condition_of(std::string_view condition) {
  condition.remove_prefix(std::min(condition.find_first_of("<=>!"), condition.size()));
  const bool is_unequal = take(condition, '!') && take(condition, '=');
  return concat({"[", is_unequal ? "<>" : "", condition, "]"});
}

}  // namespace

void Styles::start_element(const sheet::XmlPart& part) {
  const std::string_view name = part.name();
  if (data_style_ != nullptr) return start_data_part(part);
  if (name == "style") {
    const std::string_view family = part.attribute("family");
    style_ = nullptr;
    if (family != "table-cell" && family != "table") return;
    const Style style{std::string(part.attribute("parent-style-name")), std::string(part.attribute("data-style-name"))};
    book_->hold(part.attribute("name").size() + style.parent.size() + style.data_style.size());
    style_ = &((family == "table" ? table_styles_ : cell_styles_)[std::string(part.attribute("name"))] = style);
  } else if (name == "table-properties" && style_ != nullptr) {
    style_->hides_sheet = part.attribute("display") == "false";
  } else if (has_word("number-style currency-style percentage-style date-style time-style text-style", name)) {
    book_->hold(part.attribute("name").size() + kLongestCode);
    data_style_ = &(data_styles_[std::string(part.attribute("name"))] = {});
    data_depth_ = part.xml().depth();
    is_elapsed_ = part.attribute("truncate-on-overflow") == "false";
    is_percentage_ = name == "percentage-style";
  }
}

void Styles::start_data_part(const sheet::XmlPart& part) {
  const std::string_view name = part.name();
  std::string& code = data_style_->code;
  text_ = nullptr;
  if (code.size() > kLongestCode) return;
  if (name == "embedded-text" && !places_.empty()) {
    const std::size_t position = std::min(part.number("position", 0), kMostPlaces);
    if (position >= places_.size()) places_.resize(position + 1, "#");
    text_ = &places_[position];
  } else if (name == "number") {
    const std::size_t padded = std::min(part.number("min-integer-digits", 0), kMostPlaces);
    places_.assign(std::max<std::size_t>(padded, 1), padded > 0 ? "0" : "#");
    if (part.flag("grouping")) places_.back().insert(0, "#,");
    decimals_.assign(std::min(part.number("decimal-places", 0), kMostPlaces), '0');
  } else if (name == "text" || name == "currency-symbol") {
    text_ = &code;
  } else if (name == "map" && data_style_->branches.size() < 3) {
    book_->hold(part.attribute("condition").size() + part.attribute("apply-style-name").size());
    data_style_->branches.emplace_back(condition_of(part.attribute("condition")), part.attribute("apply-style-name"));
  } else if (has_word("hours minutes seconds", name)) {
    code += is_elapsed_ ? "[h]" : " h ";
  } else if (has_word("year month day day-of-week quarter week-of-year era", name)) {
    code += " d ";
  } else if (name == "scientific-number" || name == "fraction") {
    code += "0.0";
  } else if (name == "text-content") {
    code += '@';
  }
}

void Styles::take_text(std::string_view text) {
  if (text_ == nullptr) return;
  for (const char byte : text) {
    if (!utf8::is_continuation(byte)) {
      if (text_->size() > kLongestCode) text_ = nullptr;
      if (text_ == nullptr) return;
      if (byte != '%' || !is_percentage_) *text_ += '\\';
    }
    *text_ += byte;
  }
}

void Styles::end_element(std::size_t depth) {
  text_ = nullptr;
  if (data_style_ == nullptr) return;
  if (depth == data_depth_ + 1) end_data_part();
  if (depth == data_depth_) data_style_ = nullptr;
}

void Styles::end_data_part() {
  std::string& code = data_style_->code;
  if (places_.empty()) return;
  for (; !places_.empty(); places_.pop_back()) code += places_.back();
  if (!decimals_.empty()) code.append(".").append(decimals_);
}

std::string Styles::code_of(std::string_view data_style) const {
  const auto found = data_styles_.find(data_style);
  if (found == data_styles_.end()) return {};
  std::string code;
  for (const auto& [condition, name] : found->second.branches) {
    if (const auto branch = data_styles_.find(name); branch != data_styles_.end())
      code += concat({condition, branch->second.code, ";"});
  }
  return code + found->second.code;
}

const sheet::NumberFormat* Styles::format_of(std::string_view cell_style) {
  constexpr std::size_t kMostAncestors = 32;
  const auto found = cell_styles_.find(cell_style);
  if (found == cell_styles_.end()) return nullptr;
  Style& style = found->second;
  if (style.format != nullptr) return style.format;
  const Style* giver = &style;
  for (std::size_t steps = 0; giver->data_style.empty() && steps < kMostAncestors; ++steps) {
    const auto parent = cell_styles_.find(giver->parent);
    if (parent != cell_styles_.end()) giver = &parent->second;
  }
  return style.format = book_->formats.spelled(code_of(giver->data_style));
}

bool Styles::hides_sheet(std::string_view table_style) const {
  const auto found = table_styles_.find(table_style);
  return found != table_styles_.end() && found->second.hides_sheet;
}

}  // namespace rowtree::ods

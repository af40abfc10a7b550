// Speed: warm
#include "formats/ods/book.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "formats/ods/sheet_parser.h"
#include "formats/ods/styles.h"

namespace rowtree::ods {
namespace {

constexpr std::array<std::string_view, 3> kParts{"META-INF/manifest.xml", "styles.xml", kContent};
/// document-content, body, spreadsheet, table.
constexpr std::size_t kBodyDepth = 2;
constexpr std::size_t kSheetDepth = 4;

class Book final : public sheet::Book {
 public:
  Book(Parts& parts, const Limits& limits, Budget& budget) : sheet::Book(parts, limits, budget) {
    date_system = sheet::DateSystem::from_1899;
  }

  Status open() override {
    for (; parts_read_ < kParts.size(); ++parts_read_) {
      const std::string_view path = kParts[parts_read_];
      if (path != kContent && !has_part(path)) continue;
      if (!part_) part_.emplace(*this, path);
      if (part_->guarded([this] { return read_events(); }) == Status::need_input) return Status::need_input;
      part_.reset();
    }
    return Status::end;
  }

  std::unique_ptr<sheet::Parser> read(std::size_t sheet, sheet::Grid& grid) override {
    return std::make_unique<SheetParser>(*this, starts_[sheet], styles_, grid);
  }

 private:
  Status read_events() {
    xml::Reader& xml = part_->xml();
    for (;;) {
      const xml::Event event = xml.next();
      if (event == xml::Event::start) {
        if (xml.depth() == kBodyDepth) is_in_body_ = part_->name() == "body" && kParts[parts_read_] == kContent;
        if (xml.depth() > kBodyDepth) start_element(xml.depth());
      } else if (event != xml::Event::text && event != xml::Event::end) {
        return part_->stop_for(event);
      } else if (!is_in_body_) {
        if (event == xml::Event::text) styles_.take_text(xml.text());
        if (event == xml::Event::end) styles_.end_element(xml.depth() + 1);
      }
    }
  }

  void start_element(std::size_t depth) {
    const std::string_view name = part_->name();
    if (!is_in_body_) {
      if (name == "encryption-data")
        fail("SOURCE_FORMAT", {}, {"this OpenDocument spreadsheet (.ods) is encrypted; save it without a password"});
      styles_.start_element(*part_);
    } else if (depth == kBodyDepth + 1 && name != "spreadsheet") {
      fail("SOURCE_FORMAT", {}, {"this is an OpenDocument file, but not a spreadsheet: it holds a ", excerpt(name)});
    } else if (depth == kSheetDepth && name == "table") {
      hold(part_->attribute("name").size());
      sheets.push_back({.name = std::string(part_->attribute("name")),
                        .is_hidden = styles_.hides_sheet(part_->attribute("style-name"))});
      starts_.push_back(sheet::InlineSheet::Start::of(*part_));
    } else if (name == "named-range") {
      add_range(part_->attribute("cell-range-address"), false);
    } else if (name == "database-range") {
      add_range(part_->attribute("target-range-address"), part_->flag("contains-footer"));
    }
  }

  /// `$Sheet1.$B$3:.$F$40`
  void add_range(std::string_view address, bool has_totals_row) {
    take(address, '$');
    const std::optional<std::size_t> sheet = number_of_sheet(sheet::take_sheet_name(address, '.').value_or(""));
    const std::string_view first = take_until(address, ":");
    const std::string_view last = address.empty() ? first : address.substr(address.find_last_of(".:") + 1);
    const std::optional<sheet::Range> range = sheet::read_range(concat({first, ":", last}));
    const std::string_view name = part_->attribute("name");
    if (!sheet || !range || name.starts_with("__Anonymous")) return;
    hold(name.size());
    ranges.push_back({std::string(name), *sheet, *range, has_totals_row});
  }

  std::size_t parts_read_ = 0;
  std::optional<sheet::XmlPart> part_;
  bool is_in_body_ = false;
  Styles styles_{*this};
  std::vector<sheet::InlineSheet::Start> starts_;
};

}  // namespace

std::shared_ptr<sheet::Book> make_book(Parts& parts, const Limits& limits, Budget& budget) {
  return std::make_shared<Book>(parts, limits, budget);
}

}  // namespace rowtree::ods

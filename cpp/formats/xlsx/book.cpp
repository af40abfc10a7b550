#include "formats/xlsx/book.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "formats/xlsx/parts.h"
#include "formats/xlsx/shared_strings.h"
#include "formats/xlsx/sheet_reader.h"
#include "formats/xlsx/table_mark.h"

namespace rowtree::xlsx {
namespace {

/// `Orders (2)`, with the table's name cut to make room.
bool is_numbered_after(std::string_view name, std::string_view table) {
  constexpr std::size_t kLongestName = 31;
  const std::size_t bracket = name.rfind(" (");
  if (bracket == std::string_view::npos) return false;
  std::string_view number = name.substr(bracket + 2);
  const std::string_view stem = name.substr(0, bracket);
  return !take_digits(number).empty() && number == ")" &&
         (name.size() >= kLongestName ? table.starts_with(stem) : table == stem);
}

/// Whether what has arrived of a worksheet shows it to be full. The rest is kept for the next call.
bool finds_last_row(Input& input) {
  constexpr std::string_view kLastRow = "<row r=\"1048576\"";
  const std::string_view text = input.window();
  const bool is_full = text.contains(kLastRow) || input.offset() + text.size() >= kMostSheetBytes;
  input.consume(text.size() - std::min(text.size(), kLastRow.size()));
  return is_full;
}

class Book final : public sheet::Book {
 public:
  Book(Parts& parts, const Limits& limits, Budget& budget) : sheet::Book(parts, limits, budget), strings_(budget) {}

  Status open() override {
    if (!has_read_parts_ && read_parts() == Status::need_input) return Status::need_input;
    // A sheet without a mark continues the one before it if that is full, and it is named as rowtree names the next.
    for (; sheets_checked_ < sheets.size(); ++sheets_checked_) {
      sheet::Sheet& sheet = sheets[sheets_checked_];
      const sheet::Sheet& before = sheets[sheets_checked_ - 1];
      const std::string& table = before.table.empty() ? before.name : before.table;
      const Relationships::Target* target = target_of(sheets_checked_ - 1);
      if (!sheet.table.empty() || !is_numbered_after(sheet.name, table) || target == nullptr || !has_part(target->path))
        continue;
      if (!searched_) searched_ = open_part(target->path, true);
      sheet.continues = finds_last_row(searched_->input());
      if (!sheet.continues && !searched_->input().at_end()) return searched_->need_input();
      if (sheet.continues) sheet.table = table;
      searched_.reset();
    }
    return Status::end;
  }

  Status list_ranges(std::size_t sheet) override {
    if (target_of(sheet) == nullptr) return Status::end;
    Tables& tables = tables_[sheet];
    if (!tables.related) tables.related = std::make_unique<Relationships>(*this, target_of(sheet)->path);
    if (has_part(tables.related->path()) && tables.related->read() == Status::need_input) return Status::need_input;
    for (; tables.done < tables.related->targets().size(); ++tables.done) {
      const Relationships::Target& target = tables.related->targets()[tables.done];
      if (target.kind != "table" || !has_part(target.path)) continue;
      if (!tables.current) tables.current = std::make_unique<TablePart>(*this, target.path, sheet);
      if (tables.current->read() == Status::need_input) return Status::need_input;
      tables.current.reset();
    }
    return Status::end;
  }

  std::unique_ptr<sheet::Parser> read(std::size_t sheet, sheet::Grid& grid) override {
    if (target_of(sheet) == nullptr) sheet::fail_damaged({"the sheet ", excerpt(sheets[sheet].name), " has no part"});
    return std::make_unique<SheetReader>(*this, target_of(sheet)->path, strings_, grid);
  }

 private:
  /// How far a sheet's Excel tables have been read.
  struct Tables {
    std::unique_ptr<Relationships> related;
    std::size_t done = 0;
    std::unique_ptr<TablePart> current;
  };

  Status read_parts() {
    if (has_part(package_.path()) && package_.read() == Status::need_input) return Status::need_input;
    if (!workbook_) workbook_.emplace(*this, workbook_path());
    if (workbook_->read() == Status::need_input) return Status::need_input;
    if (!related_) related_.emplace(*this, workbook_->path());
    if (related_->read() == Status::need_input) return Status::need_input;

    // Without its styles, dates would pass as numbers. A cell that needs a missing string says so itself.
    if (!styles_) styles_.emplace(*this, related_path("styles"));
    const bool has_styles = related_->of_kind("styles") != nullptr || has_part(styles_->path());
    if (has_styles && styles_->read() == Status::need_input) return Status::need_input;
    if (const std::string path = related_path("sharedStrings"); has_part(path)) {
      if (!strings_part_) strings_part_.emplace(*this, path, strings_);
      if (strings_part_->read() == Status::need_input) return Status::need_input;
      strings_part_.reset();
    }

    workbook_->resolve_names();
    for (std::size_t at = 0; at < sheets.size(); ++at)
      sheets[at].is_chart = target_of(at) != nullptr && target_of(at)->kind != "worksheet";
    tables_.resize(sheets.size());
    has_read_parts_ = true;
    return Status::end;
  }

  [[nodiscard]] std::string workbook_path() const {
    const Relationships::Target* main = package_.of_kind("officeDocument");
    if (main == nullptr ? has_part("xl/workbook.bin") : main->path.ends_with(".bin"))
      fail("SOURCE_FORMAT", {}, {"this is a binary Excel workbook (.xlsb); save it as .xlsx"});
    return main == nullptr ? "xl/workbook.xml" : main->path;
  }

  [[nodiscard]] std::string related_path(std::string_view kind) const {
    const Relationships::Target* target = related_->of_kind(kind);
    return target == nullptr ? concat({"xl/", kind, ".xml"}) : target->path;
  }

  [[nodiscard]] const Relationships::Target* target_of(std::size_t sheet) const {
    return related_->with_id(workbook_->sheet_ids[sheet]);
  }

  Relationships package_{*this, ""};
  std::optional<WorkbookPart> workbook_;
  std::optional<Relationships> related_;
  std::optional<Styles> styles_;
  sheet::Strings strings_;
  std::optional<SharedStringsPart> strings_part_;
  std::vector<Tables> tables_;
  bool has_read_parts_ = false;
  /// The first sheet continues none.
  std::size_t sheets_checked_ = 1;
  std::unique_ptr<Part> searched_;
};

}  // namespace

std::shared_ptr<sheet::Book> make_book(Parts& parts, const Limits& limits, Budget& budget) {
  return std::make_shared<Book>(parts, limits, budget);
}

}  // namespace rowtree::xlsx

#include "formats/xlsx/book.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "formats/xlsx/parts.h"
#include "formats/xlsx/shared_strings.h"
#include "formats/xlsx/sheet_reader.h"

namespace rowtree::xlsx {
namespace {

class Book final : public sheet::Book {
 public:
  Book(Parts& parts, const Limits& limits, Budget& budget) : sheet::Book(parts, limits, budget), strings_(budget) {}

  Status open() override {
    if (is_open_) return Status::end;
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
    is_open_ = true;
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
  bool is_open_ = false;
};

}  // namespace

std::shared_ptr<sheet::Book> make_book(Parts& parts, const Limits& limits, Budget& budget) {
  return std::make_shared<Book>(parts, limits, budget);
}

}  // namespace rowtree::xlsx

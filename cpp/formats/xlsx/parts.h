// The small parts of a workbook, which say where its sheets are and what their numbers mean.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/name_table.h"
#include "formats/sheet/book.h"
#include "formats/sheet/xml_part.h"
#include "formats/xlsx/alternatives.h"
#include "pipeline/status.h"

namespace rowtree::xlsx {

class SmallPart {
 public:
  SmallPart(sheet::Book& book, std::string path) : book_(&book), path_(std::move(path)) {}
  SmallPart(const SmallPart&) = delete;
  SmallPart& operator=(const SmallPart&) = delete;
  virtual ~SmallPart() = default;

  /// Gives `need_input` until it gives `end`.
  Status read();
  [[nodiscard]] const std::string& path() const { return path_; }

 protected:
  [[nodiscard]] sheet::Book& book() const { return *book_; }
  /// `parent` is empty for the root.
  virtual void take_element(std::string_view parent, std::string_view name, const sheet::XmlPart& part) = 0;
  /// Of the element that began last.
  virtual void take_text(std::string_view /*text*/) {}

 private:
  Status read_events();

  sheet::Book* book_;
  std::string path_;
  std::unique_ptr<sheet::XmlPart> part_;
  bool is_read_ = false;
  Alternatives alternatives_;
  std::vector<std::string> open_names_;
};

/// A `.rels` part (ECMA-376 part 2, 9.3).
class Relationships final : public SmallPart {
 public:
  struct Target {
    /// The last step of its type, such as "worksheet".
    std::string kind;
    /// From the package's root, without a leading slash.
    std::string path;
  };

  /// `owner` is the path of the part that they lead from, or empty for the package.
  Relationships(sheet::Book& book, std::string_view owner);

  [[nodiscard]] const std::vector<Target>& targets() const { return targets_; }
  /// Each gives null if there is none.
  [[nodiscard]] const Target* with_id(const std::string& id) const;
  [[nodiscard]] const Target* of_kind(std::string_view kind) const;

 private:
  void take_element(std::string_view parent, std::string_view name, const sheet::XmlPart& part) override;

  std::string folder_;
  NameMap index_by_id_;
  std::vector<Target> targets_;
};

/// `workbook.xml`, which gives the book its sheets.
class WorkbookPart final : public SmallPart {
 public:
  using SmallPart::SmallPart;

  /// Once it is read: gives the book what its defined names say.
  void resolve_names();

  /// For each sheet, the id of its relationship.
  std::vector<std::string> sheet_ids;

 private:
  struct DefinedName {
    std::string name;
    std::string formula;
  };

  void take_element(std::string_view parent, std::string_view name, const sheet::XmlPart& part) override;
  void take_text(std::string_view text) override;

  std::vector<DefinedName> names_;
  bool is_in_name_ = false;
};

/// `styles.xml`, which gives the book its formats.
class Styles final : public SmallPart {
 public:
  using SmallPart::SmallPart;

 private:
  void take_element(std::string_view parent, std::string_view name, const sheet::XmlPart& part) override;
};

/// An Excel table, which is one of the book's ranges.
class TablePart final : public SmallPart {
 public:
  TablePart(sheet::Book& book, std::string path, std::size_t sheet) : SmallPart(book, std::move(path)), sheet_(sheet) {}

 private:
  void take_element(std::string_view parent, std::string_view name, const sheet::XmlPart& part) override;

  std::size_t sheet_;
};

/// Whether the element just started is text of the string whose element lies at `depth`. A phonetic run's is not.
bool starts_string_text(const xml::Reader& xml, std::size_t depth);

}  // namespace rowtree::xlsx

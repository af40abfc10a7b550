// A spreadsheet's styles, as far as they say what a number is (ODF 1.3 part 3, 16.29) or hide a sheet.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/sheet/book.h"
#include "formats/sheet/xml_part.h"

namespace rowtree::ods {

class Styles {
 public:
  explicit Styles(sheet::Book& book) : book_(&book) {}

  /// These three take the events of the parts, outside the document's body.
  void start_element(const sheet::XmlPart& part);
  void take_text(std::string_view text);
  void end_element(std::size_t depth);

  /// Once all styles are read. Null if there is no cell style of that name.
  const sheet::NumberFormat* format_of(std::string_view cell_style);
  [[nodiscard]] bool hides_sheet(std::string_view table_style) const;

 private:
  template <class Item>
  using ByName = std::map<std::string, Item, std::less<>>;

  struct Style {
    std::string parent;
    std::string data_style;
    bool hides_sheet = false;
    const sheet::NumberFormat* format = nullptr;
  };

  /// A number's style, translated into Excel's notation.
  struct DataStyle {
    std::string code;
    /// Conditions in brackets, and the styles that they lead to.
    std::vector<std::pair<std::string, std::string>> branches;
  };

  void start_data_part(const sheet::XmlPart& part);
  void end_data_part();
  [[nodiscard]] std::string code_of(std::string_view data_style) const;

  sheet::Book* book_;
  ByName<Style> cell_styles_;
  ByName<Style> table_styles_;
  ByName<DataStyle> data_styles_;

  /// The open ones.
  Style* style_ = nullptr;
  DataStyle* data_style_ = nullptr;
  std::size_t data_depth_ = 0;
  bool is_elapsed_ = false;
  bool is_percentage_ = false;
  /// Of the open `<number:number>`: its whole digits' places from the right, each with the text that follows it.
  std::vector<std::string> places_;
  std::string decimals_;
  /// Where the text of the open element goes.
  std::string* text_ = nullptr;
};

}  // namespace rowtree::ods

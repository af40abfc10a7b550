// For the formats that keep all their sheets in one XML document: the events of one sheet's element.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "formats/sheet/book.h"
#include "formats/sheet/xml_part.h"

namespace rowtree::sheet {

class InlineSheet : public Parser {
 public:
  /// Where a sheet's element begins, as opening the book has found.
  struct Start {
    std::int64_t offset = 0;
    std::int64_t parent_offset = 0;
    std::size_t depth = 0;

    /// After the `Event::start` of the element, which is not the root.
    static Start of(XmlPart& part);
  };

  InlineSheet(const Book& book, std::string_view path, Start start, Grid& grid)
      : part_(book, path), grid_(&grid), start_(start) {}

  Status next() final;

 protected:
  /// `depth` is 1 for a child of the sheet's element.
  virtual void start_element(std::size_t depth) = 0;
  virtual void take_text(PaddedView text) = 0;
  /// Gives how often the grid's row comes, if a row has ended, and otherwise 0.
  virtual std::size_t end_element(std::size_t depth) = 0;

  XmlPart& part() { return part_; }
  Grid& grid() { return *grid_; }

 private:
  enum class State : std::uint8_t { before, skipping, inside, after };

  Status read_events();

  XmlPart part_;
  Grid* grid_;
  Start start_;
  State state_ = State::before;
  std::size_t repeats_left_ = 0;
};

/// The number format that each of a sheet's columns gives the cells that have none of their own.
class ColumnFormats {
 public:
  void add(std::size_t first, std::size_t count, const NumberFormat* format);
  /// Null if it has none.
  [[nodiscard]] const NumberFormat* at(std::size_t column) const {
    return column < formats_.size() ? formats_[column] : nullptr;
  }

 private:
  std::vector<const NumberFormat*> formats_;
};

}  // namespace rowtree::sheet

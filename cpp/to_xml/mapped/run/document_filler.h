// Numbers the documents of a given size. A row's document must be known before any is written, so its bytes are an
// upper bound: a group's tags count for each of its rows, and a total counts as a long one.
#pragma once

#include <vector>

#include "to_xml/mapped/compile/markup.h"
#include "to_xml/mapped/run/row_checker.h"

namespace rowtree::mapped {

class DocumentFiller {
 public:
  DocumentFiller(const CompiledMapping& mapping, const xsd::SchemaSet& schemas);

  /// Of the document that is being filled, from 1.
  [[nodiscard]] std::uint64_t number() const { return number_; }
  /// Returns false, and starts the next document, if the row does not fit. Fails if it fits none.
  bool add(const RowChecker& row, std::uint64_t line);
  void restart();

 private:
  void start_next();
  std::uint64_t bytes_of(const Element& element, const RowChecker& row);

  const CompiledMapping* compiled_;
  Buffer escaped_;
  std::uint64_t characters_removed_ = 0;
  xml::Writer xml_;
  std::vector<Markup> markup_;
  /// By element id: what has been counted for one that a document has only once.
  std::vector<std::uint64_t> counted_;
  std::uint64_t number_ = 1;
  std::uint64_t rows_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace rowtree::mapped

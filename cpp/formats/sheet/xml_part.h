// A part of a workbook that is XML. Elements and attributes go by their local names, so that strict, transitional and
// prefixed files read alike.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/hints.h"
#include "base/parts.h"
#include "formats/sheet/book.h"
#include "formats/xml/reader.h"
#include "pipeline/status.h"

namespace rowtree::sheet {

class XmlPart {
 public:
  /// `path` is as for `Book::open_part`.
  XmlPart(const Book& book, std::string_view path);

  xml::Reader& xml() { return xml_; }
  [[nodiscard]] const xml::Reader& xml() const { return xml_; }
  /// What to return for `Event::need_input` or `Event::done`.
  Status stop_for(xml::Event event) { return event == xml::Event::done ? Status::end : part_->need_input(); }
  /// Runs a step that reads the part, so that ill-formed XML is the workbook's damage.
  template <class Step>
  Status guarded(Step step) {
    try {
      return step();
    } catch (const Error& error) {
      blame(error);
      throw;
    }
  }

  // After `Event::start`.
  [[nodiscard]] std::string_view name() const { return xml_.name().local(); }
  /// Empty for the root.
  [[nodiscard]] std::string_view parent() const;
  /// Empty if there is none.
  [[nodiscard]] PaddedView attribute(std::string_view name) const;
  [[nodiscard]] std::size_t number(std::string_view name, std::size_t otherwise) const;
  [[nodiscard]] bool flag(std::string_view name) const;

  /// These two pass over content unread, where they can, and give false when they need input. Each is called again
  /// until it gives true, and then the caller reads on by events.
  bool skip_to(std::uint64_t offset);
  /// To the end tag of the innermost open element, which holds no other of its name.
  bool skip_content();

 private:
  /// Fails if the error is one of XML.
  ROWTREE_COLD void blame(const Error& error) const;

  std::string path_;
  std::unique_ptr<Part> part_;
  xml::Reader xml_;
};

inline std::string_view local_name(std::string_view qualified) { return qualified.substr(qualified.rfind(':') + 1); }

}  // namespace rowtree::sheet

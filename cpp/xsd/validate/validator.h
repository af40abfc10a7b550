// Checks one document against its schema as it is read (Structures 3.3.4 and 3.4.4). It holds the open elements, the
// text of one value, and what the identity constraints need.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/budget.h"
#include "base/buffer.h"
#include "base/input.h"
#include "xsd/validate/children.h"
#include "xsd/validate/grammars.h"
#include "xsd/validate/open_document.h"

namespace rowtree::xsd {

/// Checks more than the validator does, in the same pass.
class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  /// After the validator has checked the event. An element that ends is still the innermost of `document.open`, and
  /// `value` is its text if that was checked.
  virtual void observe(OpenDocument& document, xml::Event event, std::string_view value) = 0;
};

class Validator {
 public:
  Validator(Input& input, const xml::ReaderOptions& options, Grammars& grammars, Budget& budget,
            std::size_t most_faults);

  void add(Observer& observer) { observers_.push_back(&observer); }
  /// False if it needs more input. Throws if the document is ill-formed, or needs what the schemas lack.
  bool run();

  [[nodiscard]] const std::vector<Fault>& faults() const { return document_.faults; }
  [[nodiscard]] const std::vector<const Node*>& wanted_schemas() const { return document_.wanted_schemas; }
  /// There is another fault, at which reading stopped.
  [[nodiscard]] bool is_truncated() const { return is_truncated_; }
  /// Of the innermost open element.
  std::string path() { return document_.path(); }

 private:
  bool read();

  // The paths that nearly every event takes.
  void start();
  void push(const ChildRule& child, std::uint32_t number);
  void take_text();
  void end();

  void notify(xml::Event event);
  void start_root();
  void take_unusual_child(Edge& edge, std::uint32_t number);
  /// Returns the leaf by which to check it all the same, or 0.
  std::uint32_t refuse_child(const Edge& edge, std::uint32_t number);
  void check_missing_children(const OpenElement& open);
  /// All that a start tag may need beyond its name.
  void examine_tag(const ChildRule& child);
  /// The name of the current element, which has no declaration, in a copy that lasts until its end.
  QName lasting_name();

  void refuse_long_text();
  void take_stray_text();
  void report_stray_text(bool is_at_end);
  void check_text(OpenElement& open);
  void end_followed(const OpenElement& open);

  OpenDocument document_;
  Grammars& grammars_;
  Children children_;
  Buffer text_;
  const std::size_t most_text_bytes_;
  /// By level.
  std::vector<Buffer> undeclared_names_;
  std::vector<Observer*> observers_;
  bool is_truncated_ = false;
};

}  // namespace rowtree::xsd

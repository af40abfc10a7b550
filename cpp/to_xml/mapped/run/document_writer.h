// Writes the instances in document order, and stops wherever the next thing to write is a row that has not come yet.
//
// An instance is first rendered on its own, with a hole for each child scope. Its text is then copied out hole by
// hole, each filled with that scope's instances in the same way, or with the rows from its queue. So a sorted table
// streams, and of an unsorted one only the rows that come before their turn are held.
#pragma once

#include <optional>
#include <vector>

#include "base/outputs.h"
#include "to_xml/mapped/compile/markup.h"
#include "to_xml/mapped/run/groups.h"
#include "to_xml/mapped/run/rehearsal.h"

namespace rowtree::mapped {

/// One of the two is set: a place for the only document, or an output for each, named by its id.
struct Destination {
  [[nodiscard]] bool is_full() const { return (only != nullptr ? only->size() : named->size()) >= kOutputChunkBytes; }

  Buffer* only = nullptr;
  Outputs* named = nullptr;
};

class DocumentWriter {
 public:
  DocumentWriter(const CompiledMapping& mapping, const xsd::SchemaSet& schemas, Groups& groups,
                 ComputedValues& computed, Destination destination, Counts& counts);

  /// Call when the groups are complete. With a rehearsal nothing is written, and it may then be started again.
  void start(Rehearsal* rehearsal);
  enum class Progress : std::uint8_t { need_row, out_of_order, paused, done };
  Progress advance();
  /// After `Progress::need_row` and `Progress::out_of_order`.
  [[nodiscard]] std::size_t awaited_table() const { return awaited_->table; }
  /// Fails for the row of that table whose number is below that of the row before it.
  [[noreturn]] void fail_out_of_order() const;

 private:
  /// Siblings side by side that each have an order, and so are written by their numbers.
  struct Ordered {
    std::vector<const Scope*> scopes;
    std::vector<const Element*> singles;
  };

  struct Hole {
    std::size_t offset = 0;
    /// One of these two fills it.
    const Scope* scope = nullptr;
    const Ordered* ordered = nullptr;
    /// How many instances of the same particle come before it.
    std::uint64_t preceding = 0;
    /// It takes the ordered instances whose numbers are below this, or else all that are left.
    std::optional<Decimal> bound;
  };

  /// How far the instances of a scope are written, in the instance around them.
  struct Cursor {
    std::uint64_t done = 0;
    Instance* last = nullptr;
    std::size_t queue_offset = 0;
    /// With an order: the number and the line of the next instance, once it is `seen`.
    std::uint64_t seen = 0;
    Decimal number;
    std::uint64_t line = 0;
  };

  /// A scope's instance that is being written.
  struct Frame {
    Instance* instance = nullptr;
    Buffer text;
    std::vector<Hole> holes;
    /// How much of `text` is out, and which hole is being filled.
    std::size_t copied = 0;
    std::size_t hole = 0;
  };

  void find_ordered(const Element& parent);
  [[nodiscard]] bool is_through(const Frame& frame, const Scope& scope) const;
  /// Gives the scope whose instance comes next in the hole, or null. With `stop` set, that scope cannot tell yet.
  const Scope* next_in_order(Frame& frame, std::optional<Progress>& stop);
  void close_scope(Frame& frame, const Scope& scope);
  void render_ordered(const Ordered& ordered);

  void open(Instance& instance, std::uint64_t position);
  void write_row(Cursor& cursor, Instance::Members& queue, std::uint64_t position);
  void start_document();
  void end_document();
  void render_scope(const Scope& scope, std::uint64_t position, std::uint64_t line);
  /// Returns how often it wrote the element.
  std::uint64_t render_each(const Element& element, std::uint64_t position);
  void render(const Element& element, std::uint64_t position);
  void rehearse(const Element& element);
  void render_children(const Element& element);
  void render_part(const Part& part);
  PaddedView value_of(const Slot& slot);
  PaddedView compute(const Slot& slot);

  const Grouping* grouping_;
  Groups* groups_;
  ComputedValues* computed_;
  const Slot* document_id_;
  Destination destination_;
  Rehearsal* rehearsal_ = nullptr;
  /// Of the current document.
  Buffer* output_ = nullptr;
  /// By scope id. Those of the current scope's ancestors are in use.
  std::vector<Frame> frames_;
  std::vector<Cursor> cursors_;
  const Scope* current_ = nullptr;
  const Scope* awaited_ = nullptr;
  /// By the id of the first sibling. Empty if the mapping has no order.
  std::vector<Ordered> ordered_;
  xml::Writer xml_;
  std::vector<Markup> markup_;

  // Of the instance that is being rendered.
  Contents contents_;
  std::uint64_t line_ = 0;
  std::uint64_t holes_made_ = 0;
  /// By element id, for `index`.
  std::vector<std::uint64_t> positions_;
};

}  // namespace rowtree::mapped

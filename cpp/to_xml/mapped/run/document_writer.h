// Writes the instances in document order, and stops wherever the next thing to write is a row that has not come yet.
//
// An instance is first rendered on its own, with a hole for each child scope. Its text is then copied out hole by
// hole, each filled with that scope's instances in the same way, or with the rows from its queue. So a sorted table
// streams, and of an unsorted one only the rows that come before their turn are held.
#pragma once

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
  enum class Progress : std::uint8_t { need_row, paused, done };
  Progress advance();
  /// After `Progress::need_row`.
  [[nodiscard]] std::size_t awaited_table() const {
    const Frame& frame = frames_[current_->id];
    return frame.holes[frame.hole].scope->table;
  }

 private:
  struct Hole {
    std::size_t offset = 0;
    const Scope* scope = nullptr;
    /// How many instances of the same particle come before it.
    std::uint64_t preceding = 0;
  };

  /// A scope's instance that is being written.
  struct Frame {
    Instance* instance = nullptr;
    Buffer text;
    std::vector<Hole> holes;
    /// How much of `text` is out, which hole is being filled, and how far that has got.
    std::size_t copied = 0;
    std::size_t hole = 0;
    std::uint64_t members_done = 0;
    Instance* last_member = nullptr;
    std::size_t queue_offset = 0;
  };

  void open(Instance& instance, std::uint64_t position);
  void write_row(Frame& frame, Instance::Members& queue, std::uint64_t position);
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
  const Scope* current_ = nullptr;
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

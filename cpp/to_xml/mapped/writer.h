// Writes the instances in document order, and stops wherever the next thing to write is a row that has not come yet.
//
// An instance is first rendered on its own, with a hole for each child scope. Its text is then copied out hole by
// hole, each filled with that scope's instances in the same way, or with the rows from its queue. So a sorted table
// streams, and of an unsorted one only the rows that come before their turn are held.
#pragma once

#include <cstdint>
#include <vector>

#include "base/context.h"
#include "to_xml/mapped/filling.h"
#include "to_xml/mapped/groups.h"
#include "xml/escape.h"
#include "xml/formatting.h"

namespace rowtree::generate {

class Writer {
 public:
  /// With `writes_json`, each document is a line `{"id":…,"xml":"…"}`.
  Writer(Context& context, const Plan& plan, Groups& groups, const xml::Formatting& formatting, bool writes_json);

  enum class Progress : std::uint8_t { need_row, paused, done };
  Progress advance();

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
  void emit(PaddedView text);
  void render(const Node& node, std::uint64_t position);
  void render_children(const Node& node);
  void render_part(const Part& part);
  PaddedView value_of(const Slot& slot);

  Context* context_;
  Groups* groups_;
  const Plan* plan_;
  bool writes_json_;
  bool is_indented_;
  xml::Escaper text_escaper_;
  xml::Escaper attribute_escaper_;
  /// By scope id. Those of the current scope's ancestors are in use.
  std::vector<Frame> frames_;
  const Scope* current_ = nullptr;

  // Of the instance that is being rendered.
  Filling filling_;
  Buffer* out_ = nullptr;
  Buffer row_text_;
  std::uint64_t holes_made_ = 0;
  /// By node id, for `index`.
  std::vector<std::uint64_t> positions_;
};

}  // namespace rowtree::generate

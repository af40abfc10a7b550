// Speed: hot
#include "to_xml/records/element_writer.h"

#include <utility>

namespace rowtree::records {
namespace {

/// Most tags fit in one vector, and then need no loop.
[[gnu::always_inline]] inline char* copy_tag(char* to, PaddedView tag) {
  if (tag.size() > simd::kWidth) [[unlikely]]
    return copy_padded(to, tag);
  simd::store(to, simd::load(tag.data()));
  return to + tag.size();
}

}  // namespace

ElementWriter::ElementWriter(const XmlStyle& style, std::vector<Node> nodes, std::size_t depth, bool is_inline)
    : style_(&style), nodes_(std::move(nodes)), tags_(nodes_.size()) {
  // For each node, the depth of the lines inside it, or `kNone` if there are none; and where its two tags end.
  std::vector<std::size_t> inner_depths;
  std::vector<std::size_t> ends;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const Node& node = nodes_[i];
    const std::size_t own_depth = i > 0 ? inner_depths[node.parent] : (is_inline ? table::kNone : depth);
    const bool has_lines = own_depth != table::kNone && node.field == table::kNone;
    inner_depths.push_back(has_lines ? own_depth + 1 : table::kNone);
    is_flat_ = is_flat_ && node.parent == 0 && !node.is_attribute && node.namesake_before == 0 && node.field + 1 == i;
    if (own_depth != table::kNone && !node.is_attribute) style.formatting.break_line(tag_text_, own_depth);
    tag_text_.append(node.is_attribute ? concat({" ", node.name, "=\""}) : concat({"<", node.name, ">"}));
    ends.push_back(tag_text_.size());
    if (has_lines) style.formatting.break_line(tag_text_, own_depth);
    tags_[i].end_break_size = tag_text_.size() - ends.back();
    tag_text_.append(concat({"</", node.name, ">"}));
    ends.push_back(tag_text_.size());
  }
  for (std::size_t i = 0, start = 0; i < nodes_.size(); start = ends[2 * i + 1], ++i) {
    tags_[i].start = tag_text_.view().slice(start, ends[2 * i] - start);
    tags_[i].end = tag_text_.view().slice(ends[2 * i], ends[2 * i + 1] - ends[2 * i]);
  }
}

void ElementWriter::append_end_tag(const Tags& tags, bool holds_element, Buffer& out) {
  const std::size_t skipped = holds_element ? 0 : tags.end_break_size;
  out.append(tags.end.slice(skipped, tags.end.size() - skipped));
}

bool ElementWriter::open(const table::Record& record, Buffer& out) {
  // Past this, reserving for the worst escaping would claim too much.
  constexpr std::size_t kMostQuickBytes = std::size_t{1} << 18;
  if (is_flat_ && record.most_bytes <= kMostQuickBytes) return open_flat(record, out);
  ++record_count_;
  for (std::uint32_t node = 1; node < nodes_.size(); ++node) {
    const std::size_t field = nodes_[node].field;
    if (field != table::kNone && (style_->allows_empty || !record.values[field].empty())) mark_needed(node);
  }
  return open_node(0, record, out);
}

bool ElementWriter::open_flat(const table::Record& record, Buffer& out) const {
  const Tags* tags = tags_.data();
  char* to = out.reserve(tag_text_.size() + record.most_bytes * xml::Escaper::kGrowth);
  to = copy_padded(to, tags->start);
  const char* const start = to;
  const bool allows_empty = style_->allows_empty;
  const xml::Escaper& escaper = style_->text;
  for (const PaddedView value : allows_empty ? record.values : record.values.first(record.filled)) {
    ++tags;
    if (value.empty() && !allows_empty) continue;
    to = copy_tag(escaper.write(copy_tag(to, tags->start), value), tags->end);
  }
  out.commit(to);
  return to > start;
}

void ElementWriter::mark_needed(std::uint32_t node) {
  for (; node != 0 && tags_[node].needed_by != record_count_; node = nodes_[node].parent) {
    for (std::uint32_t namesake = node; namesake != 0 && tags_[namesake].needed_by != record_count_;
         namesake = nodes_[namesake].namesake_before) {
      tags_[namesake].needed_by = record_count_;
    }
  }
}

bool ElementWriter::open_node(std::uint32_t index, const table::Record& record, Buffer& out) {
  const Node& node = nodes_[index];
  out.append(tags_[index].start.slice(0, tags_[index].start.size() - 1));
  for (std::uint32_t child = node.first_child; child != 0; child = nodes_[child].next_sibling) {
    if (!nodes_[child].is_attribute || tags_[child].needed_by != record_count_) continue;
    out.append(tags_[child].start);
    style_->attribute.append(out, record.values[nodes_[child].field]);
    out.push('"');
  }
  out.push('>');
  if (node.field != table::kNone) style_->text.append(out, record.values[node.field]);
  bool holds_element = false;
  for (std::uint32_t child = node.first_child; child != 0; child = nodes_[child].next_sibling) {
    if (nodes_[child].is_attribute || tags_[child].needed_by != record_count_) continue;
    append_end_tag(tags_[child], open_node(child, record, out), out);
    holds_element = true;
  }
  return holds_element;
}

}  // namespace rowtree::records

// Speed: hot
#include "to_xml/records/element_writer.h"

#include <utility>

#include "base/hints.h"

namespace rowtree::records {

ROWTREE_COLD ElementWriter::ElementWriter(xml::Writer& xml, Backlog& backlog, std::vector<Node> nodes,
                                          std::size_t depth, bool allows_empty)
    : xml_(&xml),
      backlog_(&backlog),
      nodes_(std::move(nodes)),
      tags_(nodes_.size()),
      needed_by_(nodes_.size()),
      allows_empty_(allows_empty) {
  std::vector<std::size_t> inner_depths(nodes_.size());
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const Node& node = nodes_[i];
    const std::size_t own_depth = i > 0 ? inner_depths[node.parent] : depth;
    const bool holds_text = node.field != table::kNone;
    inner_depths[i] = own_depth == xml::kInline || holds_text ? xml::kInline : own_depth + 1;
    is_flat_ = is_flat_ && node.parent == 0 && !node.is_attribute && !node.is_cdata && !node.is_flag &&
               node.namesake_before == 0 && node.field + 1 == i;
    if (node.is_attribute) {
      tags_[i].storage.append(node.name);
    } else {
      tags_[i] = xml.spell(node.name, own_depth, holds_text);
    }
    tag_bytes_ += tags_[i].storage.size() + 1;
  }
}

bool ElementWriter::open(const table::Record& record) {
  if (is_flat_ && record.most_bytes <= xml::kMostQuickBytes) return open_flat(record);
  ++record_count_;
  for (std::uint32_t node = 1; node < nodes_.size(); ++node) {
    const std::size_t field = nodes_[node].field;
    if (field != table::kNone && (allows_empty_ || !record.values[field].empty())) mark_needed(node);
  }
  return open_node(0, record);
}

bool ElementWriter::open_flat(const table::Record& record) const {
  Buffer& out = xml_->out();
  const xml::Tags* tags = tags_.data();
  char* to = copy_short(out.reserve(tag_bytes_ + record.most_bytes * xml::Escaper::kGrowth), tags->start);
  *to++ = '>';
  const char* const start = to;
  const bool allows_empty = allows_empty_;
  const xml::Escaper& escaper = xml_->text_escaper();
  for (const PaddedView value : allows_empty ? record.values : record.values.first(record.filled)) {
    ++tags;
    if (value.empty() && !allows_empty) continue;
    to = copy_short(to, tags->start);
    *to++ = '>';
    to = copy_short(escaper.write(to, value), tags->end);
  }
  out.commit(to);
  return to > start;
}

void ElementWriter::mark_needed(std::uint32_t node) {
  for (; node != 0 && needed_by_[node] != record_count_; node = nodes_[node].parent) {
    for (std::uint32_t namesake = node; namesake != 0 && needed_by_[namesake] != record_count_;
         namesake = nodes_[namesake].namesake_before) {
      needed_by_[namesake] = record_count_;
    }
  }
}

bool ElementWriter::open_node(std::uint32_t index, const table::Record& record) {
  const Node& node = nodes_[index];
  xml_->open(tags_[index]);
  for (std::uint32_t child = node.first_child; child != 0; child = nodes_[child].next_sibling) {
    if (!nodes_[child].is_attribute || needed_by_[child] != record_count_) continue;
    xml_->open_attribute(tags_[child].storage.view());
    backlog_->write(record.values[nodes_[child].field], [this](PaddedView text) { xml_->attribute_text(text); });
    xml_->close_attribute();
  }
  xml_->begin_content();
  if (node.field != table::kNone && !(node.is_flag && record.values[node.field] == "true")) {
    backlog_->write(record.values[node.field],
                    [this, &node](PaddedView text) { node.is_cdata ? xml_->cdata(text) : xml_->text(text); });
  }
  bool holds_element = false;
  for (std::uint32_t child = node.first_child; child != 0; child = nodes_[child].next_sibling) {
    if (nodes_[child].is_attribute || needed_by_[child] != record_count_) continue;
    xml_->close(tags_[child], open_node(child, record));
    holds_element = true;
  }
  return holds_element;
}

}  // namespace rowtree::records

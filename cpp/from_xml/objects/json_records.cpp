// Speed: warm
#include "from_xml/objects/json_records.h"

#include <cstring>
#include <utility>

namespace rowtree::objects {

using Tag = FrameParts::Tag;

void JsonRecords::link(const FrameParts& record) {
  const char* words = record.words().data();
  const char* text = record.text().data();
  const auto take_word = [&words] {
    std::uint32_t word = 0;
    std::memcpy(&word, std::exchange(words, words + sizeof word), sizeof word);
    return word;
  };
  nodes_.clear();
  for (;;) {
    const std::uint32_t word = take_word();
    const auto tag = static_cast<Tag>(word % (1U << FrameParts::kTagBits));
    const std::uint32_t number = word >> FrameParts::kTagBits;
    auto node = static_cast<std::uint32_t>(nodes_.size());
    if (tag != Tag::nesting) {
      nodes_.push_back({.tag = tag, .text = PaddedView(std::exchange(text, text + number), number)});
    } else if (number == 0) {
      nodes_.push_back({.tag = tag});
      open_.push_back(node);
      continue;
    } else {
      node = open_.back();
      open_.pop_back();
      if (open_.empty()) return;
    }
    place(node, take_word());
  }
}

void JsonRecords::place(std::uint32_t node, std::uint32_t word) {
  const select::Id member = nodes_[node].member = word >> 2;
  while (keys_.size() <= member) {
    const Buffer key((*members_)[static_cast<select::Id>(keys_.size())].key);
    append_json_text(keys_.emplace_back(), key.view());
    latest_.push_back(0);
  }
  const std::uint32_t latest = std::exchange(latest_[member], node);
  nodes_[node].placing = static_cast<Placing>(word & 3);
  if (nodes_[node].placing == Placing::next_item) {
    nodes_[latest].next_item = node;
    return;
  }
  Node& object = nodes_[open_.back()];
  (object.first_property == 0 ? object.first_property : nodes_[object.last_property].next_property) = node;
  object.last_property = node;
}

JsonRecords::Place JsonRecords::begin_property(std::uint32_t property) {
  if (property == 0) return {};
  printer_.key(keys_[nodes_[property].member].view());
  if (nodes_[property].placing == Placing::first_item) printer_.open('[');
  return {property, property};
}

void JsonRecords::write_scalar(const Node& node) {
  if (node.tag == Tag::ascii) return printer_.text(node.text);
  node.tag == Tag::blank ? printer_.value().append("null") : printer_.value().append(node.text);
}

void JsonRecords::write(const FrameParts& record) {
  link(record);
  printer_.begin_record();
  printer_.open('{');
  places_.push_back(begin_property(nodes_.front().first_property));
  while (!places_.empty()) {
    Place& at = places_.back();
    if (at.property == 0) {
      printer_.close('}');
      places_.pop_back();
    } else if (at.item == 0) {
      if (nodes_[at.property].placing == Placing::first_item) printer_.close(']');
      at = begin_property(nodes_[at.property].next_property);
    } else if (const Node& node = nodes_[std::exchange(at.item, nodes_[at.item].next_item)]; node.tag != Tag::nesting) {
      write_scalar(node);
    } else {
      printer_.open('{');
      places_.push_back(begin_property(node.first_property));
    }
  }
  printer_.end_record();
}

}  // namespace rowtree::objects

#include "base/outputs.h"

#include <algorithm>
#include <utility>

namespace rowtree {

Buffer& Outputs::open(std::string_view name) {
  Output& output = *open_.emplace_back(spare_ ? std::move(spare_) : std::make_unique<Output>());
  output.name = name;
  return output.bytes;
}

void Outputs::close(Buffer& output, const Value& details) {
  const auto found = std::ranges::find(open_, &output, [](const auto& each) { return &each->bytes; });
  ROWTREE_ASSERT(found != open_.end());
  add_piece(**found, &details);
  spare_ = std::move(*found);
  open_.erase(found);
}

std::size_t Outputs::size() const {
  std::size_t size = bytes_.size() + index_.size();
  for (const auto& output : open_) size += output->bytes.size();
  return size;
}

void Outputs::collect() {
  // Each of many outputs would otherwise keep the room of its largest piece.
  constexpr std::size_t kMostThatKeepRoom = 16;
  for (const auto& output : open_) {
    if (output->bytes.empty()) continue;
    add_piece(*output, nullptr);
    if (open_.size() > kMostThatKeepRoom) output->bytes = Buffer();
  }
}

void Outputs::clear() {
  bytes_.clear();
  index_.clear();
}

void Outputs::add_piece(Output& output, const Value* details) {
  Value entry = Value::array();
  entry.push(output.name).push(output.bytes.size());
  if (details != nullptr) entry.push(*details);
  entry.write_json(index_);
  index_.push('\n');
  bytes_.append(std::string_view(output.bytes.view()));
  output.bytes.clear();
}

}  // namespace rowtree

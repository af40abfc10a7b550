// Outputs with names, for a job that writes several: documents one after another, or tables side by side.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/value.h"

namespace rowtree {

class Outputs {
 public:
  /// The buffer lives until `close`. It is emptied whenever the job returns, so it may hold only what is final.
  Buffer& open(std::string_view name);
  /// `details` reach the package with the output's last piece.
  void close(Buffer& output, const Value& details = {});
  /// The bytes that wait. It looks at every open output.
  [[nodiscard]] std::size_t size() const;

  // The driver's side.
  /// Makes a piece of what each open output holds.
  void collect();
  void clear();
  /// The pieces, end to end.
  [[nodiscard]] std::string_view bytes() const { return bytes_.view(); }
  /// A line of JSON for each piece: its name, its size, and for the last of an output the details.
  [[nodiscard]] std::string_view index() const { return index_.view(); }

 private:
  struct Output {
    Value name;
    Buffer bytes;
  };

  void add_piece(Output& output, const Value* details);

  std::vector<std::unique_ptr<Output>> open_;
  /// The last one closed, whose memory the next takes over.
  std::unique_ptr<Output> spare_;
  Buffer bytes_;
  Buffer index_;
};

}  // namespace rowtree

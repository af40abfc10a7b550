// The window on a job's input. Readers see only whole, valid UTF-8 characters, and leave an unfinished token in
// the window until more arrives. Row frames are not text, and are not checked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/buffer.h"
#include "base/error.h"

namespace rowtree {

/// What the driver says of a source.
struct Source {
  std::string file;
  /// Its URL without the secrets, else the file's name.
  std::string origin;
  /// How its bytes are read: the name of an `InputFormat`, or "bytes".
  std::string format;
  /// It is opened again for another pass, so a job may ask for one that it did not announce.
  bool is_repeatable = false;
  /// The job reads several files in turn.
  bool is_one_of_many = false;
  /// If it is a package (base/parts.h): a number that tells it from others, and its parts' names, each ending in NUL.
  std::uint32_t package = 0;
  std::string part_names;
};

class Input {
 public:
  Input() { bytes_.reserve(0); }
  /// A whole text that is already in memory.
  explicit Input(std::string_view text);

  /// What has arrived and is not consumed. The bytes stay in place until the next `reserve`.
  [[nodiscard]] PaddedView window() const { return PaddedView(bytes_.data() + start_, valid_ - start_); }
  void consume(std::size_t count) {
    ROWTREE_ASSERT(count <= valid_ - start_);
    start_ += count;
  }
  /// The offset of the window's first byte in the whole input.
  [[nodiscard]] std::uint64_t offset() const { return dropped_ + start_; }
  /// The window reaches the end of the input.
  [[nodiscard]] bool at_end() const { return ended_ && !is_broken_; }
  /// A bad byte follows the window, which will not grow again. A reader that needs more calls `fail_bad_byte`.
  [[nodiscard]] bool is_broken() const { return is_broken_; }
  /// `position` is that of the window's end.
  [[noreturn]] void fail_bad_byte(Position position) const;

  [[nodiscard]] const Source& source() const { return source_; }

  // The driver's side.
  /// Empties the window, for another pass or another source.
  void restart(Source source);
  char* reserve(std::size_t count);
  void commit(std::size_t count);
  void append(std::string_view chunk);
  void end();

 private:
  Source source_;
  Buffer bytes_;
  std::size_t start_ = 0;
  std::size_t valid_ = 0;
  std::uint64_t dropped_ = 0;
  bool is_binary_ = false;
  bool ended_ = false;
  bool is_broken_ = false;
};

}  // namespace rowtree

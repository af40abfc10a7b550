#include "base/input.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/utf8.h"

namespace rowtree {

Input::Input(std::string_view text) {
  append(text);
  end();
}

void Input::restart(Source source) {
  source_ = std::move(source);
  is_binary_ = source_.format == "frames" || source_.format == "bytes";
  bytes_.clear();
  dropped_ = start_ = valid_ = 0;
  ended_ = is_broken_ = false;
}

char* Input::reserve(std::size_t count) {
  // Moving no more than was consumed keeps the copying linear, however long a token waits.
  if (start_ >= bytes_.size() - start_) {
    bytes_.drop_front(start_);
    dropped_ += start_;
    valid_ -= start_;
    start_ = 0;
  }
  return bytes_.reserve(count);
}

void Input::commit(std::size_t count) {
  bytes_.commit(bytes_.data() + bytes_.size() + count);
  if (is_binary_) valid_ = bytes_.size();
  valid_ += utf8::valid_length(PaddedView(bytes_.data() + valid_, bytes_.size() - valid_));
  const std::size_t unchecked = bytes_.size() - valid_;
  is_broken_ = unchecked > 0 && unchecked >= utf8::sequence_length(bytes_.data()[valid_]);
}

void Input::append(std::string_view chunk) {
  std::ranges::copy(chunk, reserve(chunk.size()));
  commit(chunk.size());
}

void Input::end() {
  ended_ = true;
  is_broken_ = valid_ < bytes_.size();
}

void Input::fail_bad_byte(Position position) const {
  ROWTREE_ASSERT(is_broken_);
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  const auto byte = static_cast<unsigned char>(bytes_.data()[valid_]);
  position.byte_offset = static_cast<std::int64_t>(dropped_ + valid_);
  fail("SOURCE_ENCODING", position,
       {"byte 0x", kDigits.substr(byte / 16, 1), kDigits.substr(byte % 16, 1), " is not valid UTF-8"},
       {Remedy("encoding", source_.is_one_of_many ? "names one encoding for all the files, such as windows-1252; if "
                                                    "some are UTF-8, save this one as UTF-8 instead"
                                                  : "names the file's encoding, such as windows-1252")});
}

}  // namespace rowtree

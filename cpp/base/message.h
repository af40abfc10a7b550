// Builds the text of errors and warnings, at a fraction of std::format's size in the wasm.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace rowtree {

/// Text or a whole number.
class Piece {
 public:
  // Not inlined: the calls take a third of the bytes.
  Piece(std::string_view text);
  Piece(const std::string& text);
  Piece(const char* text);
  Piece(char) = delete;
  Piece(std::integral auto number) : number_(static_cast<std::int64_t>(number)), is_number_(true) {}

  void append_to(std::string& text) const;

 private:
  std::string_view text_;
  std::int64_t number_ = 0;
  bool is_number_ = false;
};

using Pieces = std::initializer_list<Piece>;

/// `concat({"row ", 3})` is "row 3".
std::string concat(Pieces pieces);

/// A user's text for a message: in double quotes, on one line, and cut short when long.
std::string excerpt(std::string_view text);

/// "1 row", "2 rows".
std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace rowtree

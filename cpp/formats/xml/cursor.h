// The place being read: in the input's window, or in the text of an entity that was referred to from there. It also
// turns addresses into lines and columns, and so raises every error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "base/error.h"
#include "base/hints.h"
#include "base/input.h"
#include "formats/xml/line_counter.h"
#include "formats/xml/repairs.h"

namespace rowtree::xml {

struct Entity {
  /// `subset` is the text of the `dtd` option.
  enum class Kind : std::uint8_t { internal, external, unparsed, subset };

  /// With its `&` or `%`, and its `;`.
  std::string reference;
  Buffer text;
  Kind kind = Kind::internal;
  /// A standalone document may use only those that its internal subset itself declares.
  bool is_declared_in_document = true;
  bool is_open = false;
};

class Cursor {
 public:
  /// `dtd_bytes` count as input for the limit on expansion.
  Cursor(Input& input, std::size_t max_token_bytes, std::size_t dtd_bytes, Repairs& its_repairs);

  const char* at = nullptr;
  const char* end = nullptr;
  /// Where the token being read begins.
  const char* token = nullptr;
  /// How many elements were open when the innermost entity was entered. Its text cannot close them.
  std::size_t outer_elements = 0;
  /// The bytes that entities and attribute defaults have added.
  std::uint64_t expanded_bytes = 0;
  Repairs* repairs;

  [[nodiscard]] PaddedView rest() const { return PaddedView(at, end); }
  [[nodiscard]] const Input& input() const { return *input_; }
  /// No chunk will extend the current text.
  [[nodiscard]] bool is_final() const { return in_entity() || input_->at_end() || input_->is_broken(); }

  /// Gives up the input before `at`, and with it every address.
  void release();
  /// Starts at the window's first byte.
  void load();

  /// Goes on in the entity's text. `reference` is where it is named, and `at` is just past that.
  void enter(Entity& entity, const char* reference, std::size_t open_elements);
  void leave();
  [[nodiscard]] bool in_entity() const { return !frames_.empty(); }
  [[nodiscard]] std::size_t entity_depth() const { return frames_.size(); }
  /// Counts bytes that are not in the input, and fails when they are out of all proportion to it.
  void add_expansion(std::size_t bytes, const char* cause);

  /// `address` itself, or the reference in the window that leads to it.
  [[nodiscard]] const char* in_window(const char* address) const {
    return frames_.empty() ? address : frames_.front().reference;
  }
  /// Of an address in the window, which may not lie before the last one asked for.
  Position locate(const char* address);
  [[nodiscard]] std::uint64_t offset_of(const char* address) const;

  [[nodiscard]] std::size_t max_token_bytes() const { return max_token_bytes_; }
  void check_token_size(const char* token_end) {
    if (static_cast<std::size_t>(token_end - token) > max_token_bytes_) [[unlikely]]
      fail_token_size();
  }

  /// Counts the flaw at `address` if repairs are on. If not, the caller fails.
  ROWTREE_COLD bool mends(Flaw flaw, const char* address, std::string_view example = {});

  [[noreturn]] ROWTREE_COLD void fail(const char* address, const char* code, Pieces cause, Remedies remedies = {});
  /// Says what should stand at `address`, and what does.
  [[noreturn]] ROWTREE_COLD void fail_expected(const char* address, const char* expected,
                                               const char* code = "XML_SYNTAX");
  [[noreturn]] ROWTREE_COLD void fail_token_size();

 private:
  /// What to go back to when an entity's text ends.
  struct Frame {
    Entity* entity;
    const char* reference;
    const char* at;
    const char* end;
    const char* token;
    std::size_t outer_elements;
  };

  [[nodiscard]] const char* window_token() const { return frames_.empty() ? token : frames_.front().token; }

  std::vector<Frame> frames_;
  Input* input_;
  std::size_t max_token_bytes_;
  std::size_t dtd_bytes_;
  LineCounter lines_;
  const char* counted_ = nullptr;
};

}  // namespace rowtree::xml

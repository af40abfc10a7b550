// Speed: warm
#include "xsd/values/text.h"

namespace rowtree::xsd {
namespace {

bool is_normal(std::string_view text, Whitespace whitespace) {
  const bool collapses = whitespace == Whitespace::collapse;
  char previous = ' ';
  for (const char byte : text) {
    if (static_cast<unsigned char>(byte) <= ' ' && (byte != ' ' || (collapses && previous == ' '))) return false;
    previous = byte;
  }
  return !collapses || previous != ' ';
}

}  // namespace

std::string_view normalize(std::string_view text, Whitespace whitespace, std::string& scratch) {
  if (whitespace == Whitespace::preserve || is_normal(text, whitespace)) return text;
  scratch.clear();
  if (whitespace == Whitespace::replace) {
    for (const char byte : text) scratch += is_space(byte) ? ' ' : byte;
    return scratch;
  }
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    if (!scratch.empty()) scratch += ' ';
    scratch += word;
  }
  return scratch;
}

}  // namespace rowtree::xsd

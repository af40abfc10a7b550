#include "base/utf8.h"

#include <gtest/gtest.h>

#include <string>
#include <string_view>

namespace rowtree {
namespace {

std::size_t valid_length(std::string_view text) { return utf8::valid_length(Buffer(text).view()); }

TEST(Utf8, AcceptsAndDecodesEveryCharacter) {
  Buffer all;
  const auto is_surrogate = [](char32_t character) { return character >= 0xD800 && character <= 0xDFFF; };
  for (char32_t character = 0; character <= 0x10FFFF; ++character) {
    if (!is_surrogate(character)) utf8::append(all, character);
  }
  ASSERT_EQ(utf8::valid_length(all.view()), all.size());
  const char* at = all.data();
  for (char32_t character = 0; character <= 0x10FFFF; ++character) {
    if (is_surrogate(character)) continue;
    ASSERT_EQ(static_cast<int>(utf8::decode(at)), static_cast<int>(character));
  }
}

TEST(Utf8, StopsAtEachKindOfFaultWhereverItFallsInABlock) {
  for (const std::string_view fault :
       {"\x80", "\xC0\x80", "\xC1\xBF", "\xC3", "\xE0\x9F\xBF", "\xE2\x82", "\xED\xA0\x80", "\xF0\x8F\xBF\xBF",
        "\xF0\x9F\x98", "\xF4\x90\x80\x80", "\xF5\x80\x80\x80", "\xFF"}) {
    for (const std::string_view last : {"", "é", "€", "😀"}) {
      for (std::size_t offset = 0; offset < 140; ++offset) {
        const std::string before = std::string(offset, 'a').append(last);
        ASSERT_EQ(valid_length(std::string(before).append(fault).append(150, 'z')), before.size());
      }
    }
  }
}

TEST(Utf8, LeavesAnUnfinishedCharacterForTheNextChunk) {
  EXPECT_EQ(valid_length(std::string(66, 'a') + "\xF0\x9F\x98"), 66U);
}

}  // namespace
}  // namespace rowtree

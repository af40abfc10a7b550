#include "formats/xml/reader.h"

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/utf8.h"
#include "formats/xml/syntax.h"
#include "xml/trace.h"

namespace rowtree::xml {
namespace {

/// The events, which must be the same in chunks of every size.
std::string events_of(std::string_view document) {
  const std::string whole = trace(document, {}, document.size());
  for (std::size_t size = 1; size < document.size(); ++size) EXPECT_EQ(trace(document, {}, size), whole) << size;
  return whole;
}

TEST(XmlReader, ResolvesEachNameInItsOwnScope) {
  EXPECT_EQ(events_of(R"(<a xmlns="u" xmlns:p="v" k="1"><p:b xmlns:p="w" p:k="2"/><p:b/><c xmlns=""/></a>)"),
            R"(<a{u} k="1"><p:b{w} p:k{w}="2"></p:b><p:b{v}></p:b><c></c></a>)");
}

TEST(XmlReader, NormalisesLineEndingsButNotReferencesToThem) {
  EXPECT_EQ(events_of("<!DOCTYPE a [<!ENTITY e '&#13;&#10;<b/>'>]><a k='\r\n&#10;'>\r\n\t<b/>\r&e;</a>"),
            "<a k=\" \n\">\n\t<b></b>\n\r\n<b></b></a>");
}

TEST(XmlReader, RewritesLongValuesWithReferencesAtEveryOffset) {
  for (std::size_t size = 230; size < 290; ++size) {
    const std::string plain(size, 'x');
    const std::string document = concat({"<a k='&lt;", plain, "&quot;&#233;", plain, "&amp;'/>"});
    EXPECT_EQ(trace(document, {}, document.size()), concat({"<a k=\"<", plain, "\"é", plain, "&\"></a>"}));
  }
}

TEST(XmlReader, GivesTheTextBeforeAnError) {
  EXPECT_TRUE(events_of("<a>\né]]]></a>").starts_with("<a>\né]!XML_SYNTAX 2:3 "));
}

TEST(XmlNames, AreScannedAsTheRangesOfTheSpecificationSay) {
  for (char32_t character = 1; character <= 0x10400; ++character) {
    if (character >= 0xD800 && character <= 0xDFFF) continue;
    Buffer text("a");
    utf8::append(text, character);
    const char* const end = text.data() + text.size();
    ASSERT_EQ(skip_ncname(text.data(), end) == end, is_name_character(character)) << std::uint32_t{character};
    ASSERT_EQ(skip_ncname(text.data() + 1, end) == end, is_name_start(character)) << std::uint32_t{character};
  }
}

}  // namespace
}  // namespace rowtree::xml

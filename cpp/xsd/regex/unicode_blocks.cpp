#include "xsd/regex/unicode_blocks.h"

#include "base/text.h"

namespace rowtree::xsd {
namespace {

// The blocks of XSD 1.0, each with its first and last code point. As text, they take half the room of a table.
constexpr std::string_view kBlocks =
    "BasicLatin 0 7F Latin-1Supplement 80 FF LatinExtended-A 100 17F LatinExtended-B 180 24F IPAExtensions 250 2AF "
    "SpacingModifierLetters 2B0 2FF CombiningDiacriticalMarks 300 36F Greek 370 3FF GreekandCoptic 370 3FF "
    "Cyrillic 400 4FF CyrillicSupplement 500 52F Armenian 530 58F Hebrew 590 5FF Arabic 600 6FF Syriac 700 74F "
    "Thaana 780 7BF Devanagari 900 97F Bengali 980 9FF Gurmukhi A00 A7F Gujarati A80 AFF Oriya B00 B7F Tamil B80 BFF "
    "Telugu C00 C7F Kannada C80 CFF Malayalam D00 D7F Sinhala D80 DFF Thai E00 E7F Lao E80 EFF Tibetan F00 FFF "
    "Myanmar 1000 109F Georgian 10A0 10FF HangulJamo 1100 11FF Ethiopic 1200 137F Cherokee 13A0 13FF "
    "UnifiedCanadianAboriginalSyllabics 1400 167F Ogham 1680 169F Runic 16A0 16FF Khmer 1780 17FF "
    "Mongolian 1800 18AF LatinExtendedAdditional 1E00 1EFF GreekExtended 1F00 1FFF GeneralPunctuation 2000 206F "
    "SuperscriptsandSubscripts 2070 209F CurrencySymbols 20A0 20CF CombiningMarksforSymbols 20D0 20FF "
    "LetterlikeSymbols 2100 214F NumberForms 2150 218F Arrows 2190 21FF MathematicalOperators 2200 22FF "
    "MiscellaneousTechnical 2300 23FF ControlPictures 2400 243F OpticalCharacterRecognition 2440 245F "
    "EnclosedAlphanumerics 2460 24FF BoxDrawing 2500 257F BlockElements 2580 259F GeometricShapes 25A0 25FF "
    "MiscellaneousSymbols 2600 26FF Dingbats 2700 27BF BraillePatterns 2800 28FF CJKRadicalsSupplement 2E80 2EFF "
    "KangxiRadicals 2F00 2FDF IdeographicDescriptionCharacters 2FF0 2FFF CJKSymbolsandPunctuation 3000 303F "
    "Hiragana 3040 309F Katakana 30A0 30FF Bopomofo 3100 312F HangulCompatibilityJamo 3130 318F Kanbun 3190 319F "
    "BopomofoExtended 31A0 31BF EnclosedCJKLettersandMonths 3200 32FF CJKCompatibility 3300 33FF "
    "CJKUnifiedIdeographsExtensionA 3400 4DBF CJKUnifiedIdeographs 4E00 9FFF YiSyllables A000 A48F "
    "YiRadicals A490 A4CF HangulSyllables AC00 D7AF HighSurrogates D800 DB7F HighPrivateUseSurrogates DB80 DBFF "
    "LowSurrogates DC00 DFFF PrivateUse E000 F8FF CJKCompatibilityIdeographs F900 FAFF "
    "AlphabeticPresentationForms FB00 FB4F ArabicPresentationForms-A FB50 FDFF CombiningHalfMarks FE20 FE2F "
    "CJKCompatibilityForms FE30 FE4F SmallFormVariants FE50 FE6F ArabicPresentationForms-B FE70 FEFF "
    "HalfwidthandFullwidthForms FF00 FFEF Specials FFF0 FFFF OldItalic 10300 1032F Gothic 10330 1034F "
    "Deseret 10400 1044F ByzantineMusicalSymbols 1D000 1D0FF MusicalSymbols 1D100 1D1FF "
    "MathematicalAlphanumericSymbols 1D400 1D7FF CJKUnifiedIdeographsExtensionB 20000 2A6DF "
    "CJKCompatibilityIdeographsSupplement 2F800 2FA1F Tags E0000 E007F PrivateUse F0000 10FFFF ";

char32_t take_code_point(std::string_view& rest) {
  char32_t code_point = 0;
  for (const char digit : take_word(rest)) {
    code_point = (code_point * 16) + static_cast<char32_t>(hex_value(digit));
  }
  return code_point;
}

}  // namespace

bool append_block(std::string_view name, std::vector<CharacterRange>& ranges) {
  bool is_found = false;
  for (std::string_view rest = kBlocks; !rest.empty();) {
    const std::string_view block = take_word(rest);
    const char32_t first = take_code_point(rest);
    const char32_t last = take_code_point(rest);
    if (block.empty() || block != name) continue;
    ranges.push_back({.first = first, .last = last});
    is_found = true;
  }
  return is_found;
}

}  // namespace rowtree::xsd

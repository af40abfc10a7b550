// JSON as XML: the inverse of from_xml/document and of nested objects.
//
// "@name" is an attribute, "#text" is text, and the items of "#children" and "#content" stand in their element as they
// come. "?name" is a processing instruction. A key may be in any place in its object, so a start tag waits for its
// leading attributes, and the output is then held back for a while, in case another follows the content.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "formats/json/value_sink.h"
#include "formats/xml/namespaces.h"
#include "formats/xml/writer.h"

namespace rowtree::tree {

/// It views the job's options.
struct Settings {
  std::string_view root_name;
  std::string_view record_name;
  std::vector<xml::Declaration> namespaces;
};

class Writer final : public json::ValueSink {
 public:
  Writer(xml::Writer xml, Settings settings, const Limits& limits);

  void set_lone(Lone lone) override { has_own_root_ = lone.wraps_object; }
  void follow(bool has_records) override;
  void start(xml::Reader& reader, bool is_record) override;
  void end(xml::Reader& reader, bool is_record) override;
  void flush() override;
  void finish() override;

 private:
  /// What a value of the JSON has become.
  enum class Role : std::uint8_t { element, wrapper, written };

  struct Attribute {
    Buffer name;
    Buffer value;
  };

  /// The hashes of a child's name, and of the key that first got it.
  struct Claim {
    std::size_t name = 0;
    std::size_t key = 0;
  };

  struct Element {
    /// Its key until the start tag is written, and then its name.
    Buffer name;
    /// The attributes that came after the start tag, as XML.
    Buffer late;
    NameMap attribute_names;
    std::vector<Claim> claims;
    /// In the whole output, the place of the start tag's ">".
    std::uint64_t tag_end = 0;
    std::size_t outer_bindings = 0;
    /// Of its own line, or `xml::kInline`.
    std::size_t depth = 0;
    bool has_tag = false;
    bool has_children = false;
    /// A line break in it would be text.
    bool holds_text = false;
  };

  Element& current() { return elements_[open_count_ - 1]; }
  [[nodiscard]] std::uint64_t size() const { return released_ + held_.size(); }

  void open_document();
  [[nodiscard]] bool is_prolog(PaddedView markup) const;
  void take_outer_markup(xml::Reader& reader, PaddedView key);
  bool write_instruction(PaddedView key, PaddedView data);
  void write_empty_list(PaddedView key);
  void mark_nil();
  std::size_t begin_child();
  void open_element(PaddedView key);
  void close_element();
  void add_text(PaddedView text);
  void add_attribute(xml::Reader& reader, PaddedView name);
  bool is_name_taken(std::string_view name, std::string_view key);
  void write_tag(Element& element, bool is_empty = false);
  void write_declarations(Element& element);
  void write_attributes(Element& element);
  void write_attribute(Element& element, std::string_view name, PaddedView value);
  [[nodiscard]] bool is_bound(std::string_view name) const;
  void release(std::uint64_t end);
  void release_long_elements();

  xml::Writer xml_;
  Buffer* out_;
  Settings settings_;
  const Limits* limits_;
  Buffer record_name_;
  Buffer item_name_{json::kItemName};
  xml::Namespaces namespaces_;
  std::vector<Role> roles_;
  /// The first `open_count_` are open. The others keep their memory.
  std::vector<Element> elements_;
  std::size_t open_count_ = 0;
  /// The first `attribute_count_` are of the current element, and wait to be written.
  std::vector<Attribute> attributes_;
  std::size_t attribute_count_ = 0;
  Buffer held_;
  Buffer epilog_;
  std::uint64_t released_ = 0;
  /// How many of the open elements can take no further attribute.
  std::size_t sealed_count_ = 0;
  bool has_own_root_ = false;
  bool has_document_ = false;
};

}  // namespace rowtree::tree

// What a DTD adds to a document: entities, and the types and defaults of attributes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "base/buffer.h"
#include "formats/xml/attribute.h"
#include "formats/xml/cursor.h"
#include "formats/xml/names.h"

namespace rowtree::xml {

struct AttributeDeclaration {
  Buffer name;
  /// Values of every other type have their spaces collapsed.
  bool is_cdata = true;
  bool has_default = false;
  Buffer default_value;
  /// The number of the last tag that gave this attribute a value.
  std::uint64_t last_given = 0;
};

class Dtd {
 public:
  Dtd();
  Dtd(const Dtd&) = delete;
  Dtd& operator=(Dtd&&) noexcept;
  ~Dtd();

  bool is_standalone = false;
  /// The document has a DOCTYPE, or was given a DTD.
  bool is_declared = false;

  /// Of two declarations of one entity or attribute, the first holds.
  void declare_entity(std::unique_ptr<Entity> entity);
  void declare_attribute(std::string_view element, AttributeDeclaration attribute);

  /// By its reference, as in "&name;" or "%name;". Null if it is not declared.
  [[nodiscard]] Entity* find_entity(std::string_view reference) const;
  /// Moves the cursor into the general entity that [reference, cursor.at) names. False if none is declared.
  [[nodiscard]] bool enter_entity(Cursor& cursor, const char* reference, std::size_t open_elements) const;

  [[nodiscard]] bool has_attribute_lists() const { return !lists_.empty(); }
  /// Normalises a tag's attributes by their types and adds the defaults. The new views last until the next call.
  void apply_attribute_list(Cursor& cursor, std::string_view element, std::vector<Attribute>& attributes);

 private:
  struct AttributeList {
    NameMap index_by_name;
    std::vector<std::uint32_t> defaults;
  };

  std::vector<std::unique_ptr<Entity>> entities_;
  NameMap entity_by_reference_;
  std::vector<AttributeDeclaration> attributes_;
  std::vector<AttributeList> lists_;
  NameMap list_by_element_;
  std::uint64_t tags_ = 0;
  Buffer collapsed_;
};

}  // namespace rowtree::xml

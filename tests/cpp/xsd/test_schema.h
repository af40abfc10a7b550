// A schema set made from the inside of one `<xs:schema>`.
#pragma once

#include <string>
#include <string_view>

#include "base/error.h"
#include "base/ports.h"
#include "support/run_job.h"
#include "xsd/model/schema_set.h"

namespace rowtree::testing {

inline std::string schema_text(std::string_view body) {
  return concat({"<xs:schema xmlns:xs='", xsd::kSchemaNamespace, "'>", body, "</xs:schema>"});
}

class TestSchema {
 public:
  explicit TestSchema(std::string_view body)
      : text_(schema_text(body)), set({.files = {{"test.xsd", text_}}}, host_, ports_.budget, ports_.diagnostics()) {}

  const xsd::Type& type_of(std::string_view element) { return set.type_of(set.root(element)); }

  /// "CODE: message" of the error from resolving an element's type; empty if there is none.
  std::string fault_of(std::string_view element) {
    try {
      type_of(element);
    } catch (const Error& error) {
      return concat({error.code, ": ", error.cause});
    }
    return "";
  }

 private:
  std::string text_;
  AsciiHost host_;
  Ports ports_{{}, host_};

 public:
  xsd::SchemaSet set;
};

}  // namespace rowtree::testing

#include "rules/rule_set.h"

#include <algorithm>

#include "base/text.h"
#include "rules/schema_compiler.h"

namespace rowtree::rules {
namespace {

[[noreturn]] void refuse_stray(const Element& root) {
  if (root.uri() == kSchematronNamespace) {
    root.fail("RULES_MISSING_FILE",
              {"this <", root.tag(), "> is a part of a Schematron schema, and no given file includes it"},
              {Remedy("rules", "takes the file with the <schema> too")});
  }
  const char* hint = "";
  if (root.uri() == kXsltNamespace) hint = ". This is XSLT: give the .sch file from which it was made";
  const bool is_xsd = root.uri() == xsd::kSchemaNamespace;
  Error error = make_error("RULES_INVALID", {},
                           {"this is not ISO Schematron: its root is <", root.tree().spelling(root.node).qualified,
                            ">, not a <schema> of ", kSchematronNamespace, hint});
  if (is_xsd) error.remedies.emplace_back("schemas", "takes an XSD");
  root.place(error);
  throw std::move(error);
}

}  // namespace

RuleSet::RuleSet(const std::vector<xsd::SchemaFile>& files, std::string_view phase) : files_(files), phase_(phase) {
  program.find_document = [this](std::string_view from, std::string_view location) -> const xpath::Tree* {
    const RuleFile* file = files_.find(from, location);
    return file == nullptr ? nullptr : file->tree.get();
  };
  // Which schemas stand alone is known only once all have named what they include.
  std::vector<std::unique_ptr<SchemaCompiler>> schemas;
  for (const RuleFile& file : files_.all()) {
    if (file.root().is("schema")) schemas.push_back(std::make_unique<SchemaCompiler>(file.root(), files_, program));
  }
  std::erase_if(schemas, [](const auto& schema) { return schema->root().file->is_used; });

  std::vector<std::string_view> phases;
  for (const auto& schema : schemas) schema->list_phases(phases);
  if (!schemas.empty()) check_phase(phases);
  for (const auto& schema : schemas) schema->compile(phase_, patterns);

  for (const RuleFile& file : files_.all()) {
    const bool may_be_data = program.computes_locations && file.root().uri() != kSchematronNamespace;
    if (!file.is_used && !file.root().is("schema") && !may_be_data) refuse_stray(file.root());
  }
  if (schemas.empty()) fail_option("rules", {"has no Schematron schema to start from"});
}

void RuleSet::check_phase(const std::vector<std::string_view>& known) const {
  if (phase_.empty() || phase_ == "#ALL" || phase_ == "#DEFAULT" || std::ranges::count(known, phase_) > 0) return;
  fail_option("phase",
              {"is ", excerpt(phase_), known.empty() ? ", but the rules have no phases" : ", but must be one of ",
               known.empty() ? "" : list_some(known)});
}

bool RuleSet::was_made_from(const std::vector<xsd::SchemaFile>& files, std::string_view phase) const {
  return phase == phase_ &&
         std::ranges::equal(files, files_.all(), [](const xsd::SchemaFile& given, const RuleFile& own) {
           return given.path == own.path && given.text == own.text;
         });
}

}  // namespace rowtree::rules

// Words for what a schema expects, and for why a name does not fit it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "xsd/model/model.h"
#include "xsd/model/schema_set.h"

namespace rowtree::xsd {

using Particles = std::span<const Particle* const>;

/// "<Amt>".
std::string tag(std::string_view local);
/// "the namespace urn:x" or "no namespace".
std::string describe_namespace(std::string_view uri);
/// What the particle needs at least: "<a>", "<a> or <b>", "<a> and <b>".
std::string describe_particle(const Particle& particle, SchemaSet& schemas);
/// "<a> and <b> are missing".
std::string describe_missing(Particles particles, SchemaSet& schemas);
/// "expected <a>, <b> or the end of <c>". `ending` is empty where the parent may not end.
std::string describe_expected(Particles leaves, std::string_view ending, SchemaSet& schemas);

/// Of a name that none of `known` is: what sets it apart from one that it is close to, or else nothing. It goes on from
/// the name: "is in no namespace, but must be in the namespace urn:x".
std::string explain_near_miss(const QName& name, std::span<const QName> known);
std::string explain_unknown(const QName& name, std::string_view parent, Particles expected,
                            std::string_view expectation, SchemaSet& schemas);
std::string explain_unknown_attribute(const QName& name, std::string_view owner, const Type& type);
std::string explain_unknown_root(const QName& name, std::span<const Element* const> roots,
                                 std::span<const Element* const> globals);
/// For a name that a strict wildcard admits.
std::string explain_undeclared(std::string_view shown, std::string_view uri);
/// "; expected one of "A", "B"", or nothing.
std::string describe_types(std::span<const Type* const> types);

}  // namespace rowtree::xsd

// A pull reader for XML 1.0 (fifth edition) with namespaces. It checks well-formedness and throws `Error`.
//
//   for (;;) switch (reader.next()) {
//     case Event::start:      reader.name(), reader.attributes() ...
//     case Event::text:       reader.text() ...
//     case Event::end:        ...
//     case Event::need_input: return Step::need_input;
//     case Event::done:       return Step::done;
//   }
//
// Every view and span lasts until the next call of `next`. Views point into the input wherever nothing had to be
// rewritten. The input may be fed only before the first `next` and after `Event::need_input`. A second pass takes
// a new reader.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/buffer.h"
#include "base/error.h"
#include "base/input.h"
#include "base/limits.h"
#include "base/value.h"
#include "xml/names.h"
#include "xml/namespaces.h"

namespace rowtree::xml {

enum class Event : std::uint8_t {
  /// A start tag. `<a/>` gives `start` and then `end`.
  start,
  end,
  /// A piece of character data inside the root, never empty. One run of text may come in any number of pieces,
  /// cut at chunk ends, entities, CDATA sections and comments.
  text,
  /// Inside the root, and only with `ReaderOptions::comments`. Processing instructions are checked and skipped.
  comment,
  need_input,
  /// The document is complete and well-formed.
  done,
};

/// Compare names with `same_name`, and namespaces by number.
struct Name {
  /// As written, with its prefix.
  PaddedView qualified;
  /// 0 without a prefix.
  std::uint32_t local_start = 0;
  /// An attribute without a prefix has `kNoNamespace`.
  NamespaceId namespace_id = kNoNamespace;

  [[nodiscard]] PaddedView local() const { return qualified.slice(local_start, qualified.size() - local_start); }
  [[nodiscard]] PaddedView prefix() const { return qualified.slice(0, local_start == 0 ? 0 : local_start - 1); }
};

struct Attribute {
  Name name;
  /// Normalised, with references expanded.
  PaddedView value;
};

struct ReaderOptions {
  Limits limits;
  /// The external subset, as UTF-8. It must outlive the reader.
  std::string_view dtd;
  bool comments = false;

  /// The limits and `dtd` of a job's options.
  static ReaderOptions from(const Value& options);
};

class Reader {
 public:
  Reader(Input& input, const ReaderOptions& options);
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader();

  Event next();

  /// After `start`. After `end`, only its `qualified` holds.
  [[nodiscard]] const Name& name() const;
  /// After `start`: those written, then the DTD's defaults. Namespace declarations are not among them.
  [[nodiscard]] std::span<const Attribute> attributes() const;
  /// After `start`: the namespaces that this tag declares.
  [[nodiscard]] std::span<const Binding> declarations() const;
  /// After `start` and `end`: the element is written `<a/>`.
  [[nodiscard]] bool is_empty_element() const;

  /// After `text` and `comment`, with references expanded and line endings as LF.
  [[nodiscard]] PaddedView text() const;
  /// After `text`: the piece is only white space, written as such and not as a character reference or in CDATA.
  [[nodiscard]] bool is_blank() const;

  /// How many elements are open: 1 after the root's `start`, and 0 after its `end`.
  [[nodiscard]] std::size_t depth() const;
  /// The qualified name of an open element. The root's level is 0.
  [[nodiscard]] PaddedView open_name(std::size_t level) const;
  /// What is in scope. After `start` that includes the tag's own declarations.
  [[nodiscard]] Namespaces& namespaces();
  [[nodiscard]] const Namespaces& namespaces() const;

  /// Where the current event begins; inside an entity, where the reference to it does. Lines are counted on demand,
  /// each byte once, so asking costs little and not asking costs less.
  Position position();
  /// Where the start tag of an open element begins, as for a record that has grown past a limit.
  Position open_position(std::size_t level);
};

}  // namespace rowtree::xml

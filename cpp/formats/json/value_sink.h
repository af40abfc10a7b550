// Where JSON goes as a tree and not as rows: to JSON again, or to XML.
#pragma once

#include "formats/xml/reader.h"

namespace rowtree::json {

/// It is handed the elements of formats/json/reader.h, one record after another.
class ValueSink {
 public:
  ValueSink() = default;
  ValueSink(const ValueSink&) = delete;
  ValueSink& operator=(const ValueSink&) = delete;
  virtual ~ValueSink() = default;

  /// What a look ahead has shown of the whole input, which is then one top-level value.
  struct Lone {
    /// An object with one key, whose value is an object.
    bool wraps_object = false;
  };

  virtual void set_lone(Lone lone) = 0;
  /// Before each file, and after one whose output is dropped: whether the output that was kept holds a record.
  virtual void follow(bool has_records) = 0;
  virtual void start(xml::Reader& reader, bool is_record) = 0;
  virtual void end(xml::Reader& reader, bool is_record) = 0;
  /// Whenever the job returns: moves to the output what is final.
  virtual void flush() {}
  virtual void finish() = 0;
};

}  // namespace rowtree::json

// A job whose files all go into one XML document.
#pragma once

#include "to_xml/document_sink.h"

namespace rowtree {

template <class Base>
class DocumentJob : public Base {
 public:
  void begin_file() override {
    document().begin_file();
    Base::begin_file();
  }
  void undo_file() override { document().undo_file(); }
  void write_failed_file() override { document().write_failed_file(); }
  void end_sweep() override { document().close_document(); }

 protected:
  using Base::Base;

 private:
  virtual DocumentSink& document() = 0;
};

}  // namespace rowtree

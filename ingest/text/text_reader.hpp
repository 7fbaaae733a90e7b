#pragma once

#include <string>
#include <string_view>

#include "ingest/text/gh_run_view.hpp"
#include "ingest/text/gh_tables.hpp"
#include "ingest/text/paste.hpp"

namespace rundown::text {

/// Reads text that was made for people: pasted pages, and what `gh` prints. Lines that are neither are skipped.
class TextReader {
 public:
  explicit TextReader(Sink& sink) : paste_(sink), tables_(sink), run_view_(sink) {}

  /// Takes the next bytes, cut anywhere. Lines may end in LF, CRLF or CR.
  void add(std::string_view block);

  void finish();

 private:
  void end_line();

  PasteReader paste_;
  GhTableReader tables_;
  GhRunViewReader run_view_;
  std::string line_;
  std::uint64_t line_number_ = 1;
  std::string scratch_;
};

}  // namespace rundown::text

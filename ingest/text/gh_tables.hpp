#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/model/sink.hpp"

namespace rundown::text {

/// One row of `gh pr checks`, in any of its forms.
struct CheckRow {
  std::string workflow;
  std::string name;
  std::string event;
  std::string url;
  State state;
  std::optional<Seconds> duration;
};

/// Turns a row that links to an Actions job into that job, and gathers the others into one status list.
class CheckList {
 public:
  explicit CheckList(Sink& sink) : sink_(sink) {}

  void add(CheckRow row);
  void finish();

 private:
  Sink& sink_;
  PasteFact others_;
};

/// Reads the rows that `gh pr checks` and `gh run list` print, piped or copied from a terminal.
class GhTableReader {
 public:
  explicit GhTableReader(Sink& sink) : sink_(sink), checks_(sink) {}

  /// Whether `line` was such a row.
  bool add(std::string_view line, std::uint64_t line_number);

  /// If the text was a piped table, its other rows are problems.
  void finish();

 private:
  Sink& sink_;
  CheckList checks_;
  bool is_piped_table_ = false;
  std::vector<std::uint64_t> odd_rows_;
};

}  // namespace rundown::text

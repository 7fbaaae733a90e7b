#pragma once

#include <string>
#include <vector>

#include "service/reports/reports.hpp"

namespace rundown::reports {

enum class Tone : std::uint8_t {
  exact,     ///< For programs: seconds, whole SHAs, and field names as headings.
  readable,  ///< For people: "3m 20s", short SHAs, and no column that is all empty or zero.
};

/// A report's rows as text, not yet escaped for anything. An unknown value is empty.
struct Table {
  std::vector<std::string> headings;
  std::vector<Column::Kind> kinds;
  std::vector<std::vector<std::string>> rows;
};

/// Leaves out the columns that no row has, such as keys that it was not grouped by.
[[nodiscard]] Table table_of(const Report& report, const Json& body, Tone tone);
[[nodiscard]] Table table_of(std::span<const Column> columns, const Json& rows, Tone tone);

[[nodiscard]] constexpr bool is_numeric(Column::Kind kind) {
  using enum Column::Kind;
  return kind == number || kind == seconds || kind == share || kind == dollars;
}

[[nodiscard]] std::string cell_text(const Json& value, Column::Kind kind, Tone tone);

/// RFC 4180. Text that a spreadsheet would take for a formula gets an apostrophe in front.
[[nodiscard]] std::string csv_of(const Table& table);
[[nodiscard]] std::string markdown_of(const Table& table);

}  // namespace rundown::reports

#include "storage/statements.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "ingest/model/text.hpp"

namespace rundown::storage {

std::string insert_statement(std::string_view table, std::string_view columns) {
  const std::vector<char> marks(split(columns, ',').size() + 1, '?');
  return fmt::format("INSERT INTO {} ({}, id) VALUES ({})", table, columns, fmt::join(marks, ", "));
}

std::string update_statement(std::string_view table, std::string_view columns) {
  return fmt::format("UPDATE {} SET {} = ? WHERE id = ?", table, fmt::join(split(columns, ','), " = ?,"));
}

}  // namespace rundown::storage

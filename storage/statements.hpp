#pragma once

#include <string>
#include <string_view>

// For wide tables, so that a list of columns is written once. Both statements take the columns' values, then the id.
namespace rundown::storage {

[[nodiscard]] std::string insert_statement(std::string_view table, std::string_view columns);
[[nodiscard]] std::string update_statement(std::string_view table, std::string_view columns);

}  // namespace rundown::storage

#pragma once

#include <memory>
#include <string>

#include "storage/connection.hpp"

// All that differs between the engines lies behind these functions.
namespace rundown::storage {

[[nodiscard]] std::unique_ptr<Connection> connect_sqlite(const std::string& path);

}  // namespace rundown::storage

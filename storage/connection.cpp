#include "storage/connection.hpp"

#include <fmt/format.h>

namespace rundown::storage {

std::int64_t Connection::next_id(std::string_view table) {
  return scalar<std::int64_t>(fmt::format("SELECT MAX(id) FROM {}", table)).value_or(0) + 1;
}

Transaction::Transaction(Connection& connection, Access access) : open_(&connection) { connection.begin(access); }

Transaction::~Transaction() {
  try {
    if (open_ != nullptr) open_->execute("ROLLBACK");
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a full disk or a lost server has rolled it back.
  }
}

void Transaction::commit() {
  open_->execute("COMMIT");
  open_ = nullptr;
}

}  // namespace rundown::storage

#include "storage/connection.hpp"

namespace rundown::storage {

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

#include "storage/database.hpp"

#include "storage/engines.hpp"
#include "storage/migrate.hpp"

namespace rundown::storage {

Database::Database(std::string location) : location_(std::move(location)) {
  idle_.push_back(connect());
  migrate(*idle_.back());
}

std::unique_ptr<Connection> Database::connect() const { return connect_sqlite(location_); }

void Database::read(const std::function<void(Connection&)>& work) {
  std::unique_ptr<Connection> connection;
  if (const std::scoped_lock lock(idle_mutex_); !idle_.empty()) {
    connection = std::move(idle_.back());
    idle_.pop_back();
  }
  if (!connection) connection = connect();
  {
    const Transaction snapshot(*connection, Access::read);
    work(*connection);
  }
  constexpr std::size_t most_idle = 4;
  if (const std::scoped_lock lock(idle_mutex_); idle_.size() < most_idle) idle_.push_back(std::move(connection));
}

}  // namespace rundown::storage

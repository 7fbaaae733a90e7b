#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "storage/connection.hpp"

namespace rundown::storage {

/// A database at the current schema. Any thread may use it.
class Database {
 public:
  /// `location` is a file path or a postgresql:// URL. Creates and migrates as needed.
  /// Throws if it cannot be opened, is not Rundown's, or was written by a newer version.
  explicit Database(std::string location);

  /// A connection of the caller's own. After an Unavailable, drop it and ask for another.
  [[nodiscard]] std::unique_ptr<Connection> connect() const;

  /// Runs `work` on one snapshot, with a pooled connection. Writes go through intake::Intake.
  void read(const std::function<void(Connection&)>& work);

 private:
  std::string location_;
  std::mutex idle_mutex_;
  std::vector<std::unique_ptr<Connection>> idle_;
};

}  // namespace rundown::storage

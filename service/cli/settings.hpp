#pragma once

#include <memory>
#include <string>
#include <vector>

#include "ingest/model/limits.hpp"
#include "service/cli/command.hpp"
#include "service/explain/prices.hpp"
#include "service/intake/intake.hpp"

namespace rundown::logs {
class Rules;
}

// The settings that several commands share: each as its flags, and the function that reads them.
namespace rundown::cli {

/// The database of `--db`, open for reading and writing on the system's clock.
struct Store {
  explicit Store(const Arguments& arguments);

  storage::Database database;
  intake::Intake intake;
};

[[nodiscard]] Flag json_flag();

[[nodiscard]] std::vector<Flag> limit_flags();
[[nodiscard]] Result<Limits> read_limits(const Arguments& arguments);

[[nodiscard]] Flag rules_flag();
[[nodiscard]] Result<std::shared_ptr<const logs::Rules>> read_rules(const Arguments& arguments);

[[nodiscard]] Flag prices_flag();
[[nodiscard]] Result<explain::Prices> read_prices(const Arguments& arguments);

/// The variable `name`, or the content of the file that `name`_FILE names. Empty if neither is set.
[[nodiscard]] Result<std::string> read_secret(const std::string& name);

}  // namespace rundown::cli

#pragma once

#include <string>
#include <utility>
#include <vector>

#include "ingest/model/sink.hpp"
#include "service/import/ledger.hpp"
#include "service/import/log_import.hpp"

namespace rundown {

/// Takes what the readers find in one input. A file that was only found in a folder may be none of our business, so its
/// problems count only once it has shown a fact or a forge's field names.
class InputSink final : public Sink {
 public:
  enum class Claim {
    named,     ///< The user asked for it.
    probable,  ///< In a folder, with a forge's field names.
    found,     ///< In a folder.
  };

  InputSink(std::string name, Claim claim, Ledger& ledger, LogImport& logs)
      : name_(std::move(name)), claim_(claim), ledger_(ledger), logs_(logs) {}

  void fact(Fact fact) override;
  void problem(Problem problem) override;
  void remark(std::string remark) override;

  /// False if the input was passed over.
  bool finish();

 private:
  /// Reports what was held back, and holds nothing from now on.
  void own();

  std::string name_;
  Claim claim_;
  Ledger& ledger_;
  LogImport& logs_;
  std::vector<Problem> held_problems_;
  std::vector<std::string> held_remarks_;
  bool said_anything_ = false;
};

}  // namespace rundown

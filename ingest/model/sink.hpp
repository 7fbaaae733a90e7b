#pragma once

#include <string>

#include "ingest/model/facts.hpp"
#include "ingest/model/problem.hpp"

namespace rundown {

/// Takes what a reader finds, as it finds it, so that no reader holds the facts of a whole file.
class Sink {
 public:
  virtual ~Sink() = default;

  virtual void fact(Fact fact) = 0;

  /// A broken record. The reader goes on with the next.
  virtual void problem(Problem problem) = 0;

  /// What the input could not tell. The same remark may come many times.
  virtual void remark(std::string remark) = 0;
};

}  // namespace rundown

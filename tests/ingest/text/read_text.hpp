#pragma once

#include <string_view>

#include "ingest/text/text_reader.hpp"
#include "tests/ingest/findings.hpp"

namespace rundown::text {

inline Findings read_text(std::string_view text) {
  Findings findings;
  TextReader reader(findings);
  reader.add(text);
  reader.finish();
  return findings;
}

}  // namespace rundown::text

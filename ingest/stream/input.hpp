#pragma once

#include "ingest/model/byte_source.hpp"
#include "ingest/model/sink.hpp"
#include "ingest/stream/document.hpp"

// Read a whole decoded input into a sink. All that goes wrong goes there too; input of no kind that we know is a
// `not_found` Problem.
namespace rundown::stream {

/// Any number of JSON documents. Memory follows the largest.
void read_json_input(const ByteSource& bytes, const Context& context, Sink& sink);

/// Pasted pages, or what `gh` prints.
void read_text_input(const ByteSource& bytes, const Context& context, Sink& sink);

}  // namespace rundown::stream

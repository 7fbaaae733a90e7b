#include <string>

#include "ingest/stream/decode.hpp"
#include "ingest/stream/delivery.hpp"
#include "ingest/stream/format.hpp"
#include "ingest/stream/input.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/ingest/findings.hpp"

namespace rundown::fuzz {
namespace {

void read_whole_and_in_blocks(std::string_view input, decltype(stream::read_text_input) read) {
  Findings whole;
  Findings pieced;
  read(source_of(input), {}, whole);
  read(in_small_blocks(input), {}, pieced);
  require(whole.facts.size() == pieced.facts.size() && whole.problems == pieced.problems,
          "how the input is cut into blocks does not matter");
}

/// nullopt for bytes that are refused, or that unpack to a great many.
std::optional<std::string> decode_all(ByteSource bytes) {
  const auto source = stream::decoded(std::move(bytes));
  std::string text;
  for (auto block = source(); block && text.size() <= megabyte; block = source()) {
    if (block->empty()) return text;
    text += *block;
  }
  return std::nullopt;
}

}  // namespace

void fuzz_text(std::string_view input) { read_whole_and_in_blocks(input, stream::read_text_input); }

void fuzz_json(std::string_view input) { read_whole_and_in_blocks(input, stream::read_json_input); }

void fuzz_decoding(std::string_view input) {
  const auto text = decode_all(source_of(input));
  require(text == decode_all(in_small_blocks(input)), "how the input is cut into blocks does not matter");
  if (text) require(stream::format_of(*text, false) != stream::Format::log, "only an input with a job is a plain log");
}

void fuzz_delivery(std::string_view input) {
  const auto event = take_line(input);
  for (const auto forge : {Forge::github, Forge::gitea, Forge::forgejo}) {
    if (const auto delivery = stream::read_delivery(forge, event, input, {})) {
      require(!delivery->ignored || delivery->facts.empty(), "an ignored delivery has no facts");
    } else {
      require(!delivery.error().message.empty(), "a refusal says why");
      std::ignore = stream::repository_of_delivery(forge, input, {});
    }
  }
}

}  // namespace rundown::fuzz

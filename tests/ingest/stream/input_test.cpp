#include "ingest/stream/input.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#define ZLIB_CONST
#include <zlib.h>

#include "ingest/stream/decode.hpp"
#include "ingest/stream/format.hpp"
#include "tests/ingest/findings.hpp"

namespace rundown::stream {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

ByteSource in_blocks(std::string_view bytes, std::size_t size) {
  return [bytes, size]() mutable -> Result<std::string_view> {
    const auto block = bytes.substr(0, size);
    bytes.remove_prefix(block.size());
    return block;
  };
}

Result<std::string> drained(const ByteSource& source) {
  std::string whole;
  while (true) {
    const auto block = source();
    if (!block) return std::unexpected(block.error());
    if (block->empty()) return whole;
    whole += *block;
  }
}

std::string gzipped(std::string_view plain) {
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, plain.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(plain.data());
  stream.avail_in = static_cast<uInt>(plain.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

Findings read_stream(std::string_view json, std::size_t block_size = 4096, const Limits& limits = {}) {
  Findings findings;
  read_json_input(in_blocks(json, block_size), {.limits = limits}, findings);
  return findings;
}

std::string job_ids(const Findings& findings) {
  std::string ids;
  for (const auto& fact : findings.all<JobFact>()) ids += fact.job.forge_id;
  return ids;
}

}  // namespace

TEST(Decode, GivesUtf8WhereverTheBlocksEnd) {
  const std::string plain = "é🚀\n";
  const auto little_endian = "\xff\xfe\xe9\x00\x3d\xd8\x80\xde\n\x00"s;
  const auto big_endian = "\xfe\xff\x00\xe9\xd8\x3d\xde\x80\x00\n"s;
  for (const auto& saved : {plain, "\xef\xbb\xbf" + plain, little_endian, big_endian, gzipped(little_endian),
                            gzipped("é") + gzipped("") + gzipped("🚀\n")}) {
    for (std::size_t size = 1; size <= saved.size(); ++size) EXPECT_EQ(drained(decoded(in_blocks(saved, size))), plain);
  }
}

TEST(Decode, UnpacksMoreThanABlock) {
  const std::string plain(1'000'000, 'x');
  EXPECT_EQ(drained(unpacked(source_of(gzipped(plain)))), plain);
}

TEST(Decode, NoticesEveryCutAndDamage) {
  auto packed = gzipped("some text, some text");
  for (std::size_t size = 2; size < packed.size(); ++size) {
    EXPECT_EQ(drained(decoded(source_of(packed.substr(0, size)))), invalid("the gzip data is cut off")) << size;
  }
  ++packed.back();
  EXPECT_EQ(drained(decoded(source_of(packed))), invalid("the gzip data is damaged"));
  EXPECT_EQ(drained(decoded(source_of("\xff\xfex"))), invalid("the UTF-16 text ends inside a character"));
}

TEST(FormatOf, GoesByContent) {
  using enum Format;
  const struct {
    std::string head;
    Format alone, with_job;
  } cases[] = {
      {R"({"jobs":[{"run_id":1)", json, json},
      {"Our runs\r\n\r\n[\r\n {\"databaseId\": 1", json, json},
      {"[]\n", json, json},
      {R"({"level":"info"})", json, log},
      {"[INFO] building", text, log},
      {"CI / a (push) Skipped\n{\"head_sha\": 1}", text, log},
      {"2026-03-01T10:00:00.0Z cat run.json\n{\"head_sha\": 1}", json, log},
      {"a\0b"s, binary, log},
      {"PK\x03\x04", log_bundle, log_bundle},
      {"test\tRun\t2026-03-01T10:00:00.0Z ok", log_bundle, log_bundle},
  };
  for (const auto& [head, alone, with_job] : cases) {
    EXPECT_EQ(format_of(head, false), alone) << head;
    EXPECT_EQ(format_of(head, true), with_job) << head;
  }
}

TEST(JsonInput, SplitsDocumentsWhereverTheBlocksEnd) {
  const std::string stream =
      "A title\n"
      R"({"id":1,"run_id":9,"name":"} \" \\"}{"id":2,"run_id":9},)"
      "\r\n\xef\xbb\xbf[\n{\"id\":3,\"run_id\":9},\n{\"id\":4,\"run_id\":9}\n]";
  for (std::size_t size = 1; size <= stream.size(); ++size) {
    const auto found = read_stream(stream, size);
    EXPECT_EQ(job_ids(found), "1234") << size;
    EXPECT_THAT(found.problems, IsEmpty());
  }
}

TEST(JsonInput, ALineThatIsCutShortSpoilsOnlyItself) {
  const std::string line = R"({"id":2,"run_id":9,"labels":["a\"b"],"steps":[{"name":"x"}]})";
  for (std::size_t size = 1; size < line.size(); ++size) {
    const auto found = read_stream("{\"id\":1,\"run_id\":9}\n" + line.substr(0, size) +
                                   "\n{\"id\":3,\"run_id\":9}\n{\"id\":4,\"run_id\":9}\n");
    EXPECT_EQ(job_ids(found), "134") << line.substr(0, size);
    EXPECT_THAT(found.problems, ElementsAre(HasSubstr("line 2, byte "))) << line.substr(0, size);
  }
}

TEST(JsonInput, LocatesWhatIsBroken) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"{\"jobs\": [\n  {\"id\": 1,, }]}", "line 2, byte 23: this is not valid JSON"},
      {"{\"jobs\": [", "line 1, byte 11: the JSON is cut off here"},
      {"{\"name\": \"\xe9\"}", "line 1, byte 12: this is not UTF-8"},
      {R"([] {"total_count":2,"jobs":[{"id":1},{"id":"x"}]})",
       "line 1, byte 4, record 2 of jobs: `id` is \"x\"; expected a whole number above 0"},
      {R"({"id":1,"run_id":2,"started_at":"noon"})", "`started_at` is \"noon\"; expected a time"},
      {R"([{"id":1,"run_id":2},7])", "record 2 of the list: this record is not a run"},
      {R"({"message":"Not Found","documentation_url":"x"})", "a forge's error reply: Not Found"},
      {R"({"name":"kite"})", "expected a forge's runs"},
      {R"([{"workflowName":"CI"}])", "`databaseId` is missing; expected it or `url` among the fields"},
  };
  for (const auto& [json, message] : cases) EXPECT_THAT(read_stream(json).problems, ElementsAre(HasSubstr(message)));
}

TEST(JsonInput, LimitsEachDocumentAndNotTheStream) {
  const Limits limits{.document_bytes = 40, .json_depth = 2};
  const std::string small = R"({"id":1,"run_id":9,"labels":["a"]})";
  EXPECT_EQ(job_ids(read_stream(small + small + small, 7, limits)), "111");
  EXPECT_THAT(read_stream(R"({"a":")" + std::string(40, 'x'), 7, limits).problems,
              ElementsAre(HasSubstr("--max-document-mb")));
  EXPECT_THAT(read_stream("[[[1]]]", 7, limits).problems, ElementsAre(HasSubstr("--max-json-depth")));
  EXPECT_THAT(read_document("[[[1]]]", {.limits = limits}).error().message, HasSubstr("--max-json-depth"));
}

TEST(JsonInput, NoDamageMakesTheResultDependOnTheBlockSize) {
  EXPECT_TRUE(rc::check([] {
    std::string stream = R"({"total_count":1,"jobs":[{"id":1,"name":"a\\"}]})"
                         "\n[{\"id\":2,\"run_id\":9}]\n{\"id\":3,\"run_id\":9}\n";
    for (int edits = 0; edits < 3; ++edits) {
      stream[*rc::gen::inRange<std::size_t>(0, stream.size())] = *rc::gen::elementOf("{}[]\"\\,:\n x"s);
    }
    const auto whole = read_stream(stream);
    const auto pieces = read_stream(stream, *rc::gen::inRange<std::size_t>(1, 9));
    RC_ASSERT(job_ids(whole) == job_ids(pieces));
    RC_ASSERT(whole.problems == pieces.problems);
  }));
}

}  // namespace rundown::stream

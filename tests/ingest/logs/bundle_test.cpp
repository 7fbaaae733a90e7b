#include "ingest/logs/bundle.hpp"

#include <tuple>
#include <vector>

#include <archive.h>
#include <archive_entry.h>
#include <gmock/gmock.h>

#include "tests/ingest/logs/fixtures.hpp"

namespace rundown::logs {
namespace {

using Job = std::tuple<std::string, std::size_t, std::string>;  // name, line offset, text
using Jobs = std::vector<Job>;

std::string zip_of(const std::vector<std::pair<std::string, std::string>>& files) {
  std::string packed(megabyte, '\0');
  std::size_t size = 0;
  archive* zip = archive_write_new();
  archive_write_set_format_zip(zip);
  archive_write_open_memory(zip, packed.data(), packed.size(), &size);
  for (const auto& [name, text] : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_header(zip, entry);
    archive_write_data(zip, text.data(), text.size());
    archive_entry_free(entry);
  }
  archive_write_free(zip);
  return packed.substr(0, size);
}

Result<Jobs> jobs_in(std::string_view file, const Limits& limits = {}) {
  Jobs jobs;
  const auto split = split_logs(in_blocks(file, 7), limits, [&](const JobLog& log) -> Result<void> {
    auto& text = std::get<2>(jobs.emplace_back(log.name, log.line_offset, ""));
    auto block = log.bytes();
    for (; block && !block->empty(); block = log.bytes()) text += *block;
    return block.transform([](auto) {});
  });
  return split.transform([&] { return jobs; });
}

TEST(Bundle, AnythingElseIsOnePlainLog) {
  for (const auto& log : {std::string(), std::string("lint\tpass\t14s\thttps://ci.example\n"), chatter(1000)}) {
    EXPECT_FALSE(looks_like_log_bundle(log));
    EXPECT_EQ(jobs_in(log), (Jobs{{"", 0, log}}));
  }
}

TEST(Bundle, SplitsTheOutputOfGh) {
  const std::string time = "2026-03-01T10:00:05.1Z ";
  const auto file = "lint\tSet up\t" + time + "a\tb\nlint\tRun\tbare\ntest (1)\tUNKNOWN STEP\t" + time + "c\n";
  EXPECT_TRUE(looks_like_log_bundle(file));
  EXPECT_EQ(jobs_in(file), (Jobs{{"lint", 0, time + "a\tb\nbare\n"}, {"test (1)", 2, time + "c\n"}}));

  std::vector<std::size_t> offsets;
  const auto split = split_logs(source_of(file), {}, [&](const JobLog& unread) -> Result<void> {
    offsets.push_back(unread.line_offset);
    return {};
  });
  EXPECT_TRUE(split);
  EXPECT_THAT(offsets, testing::ElementsAre(0, 2));
}

TEST(Bundle, ReadsEachJobOfAnArchiveOnce) {
  const auto file = zip_of({{"lint/1_Set up.txt", "a\n"},
                            {"lint/system.txt", "labels\n"},
                            {"0_lint.txt", "a\n"},
                            {"-2147483648_old.txt", "b\n"},
                            {"steps only/10_Test.txt", "d\n"},
                            {"steps only/2_Build.txt", "c"},
                            {"../../\x1B[2Jescape.txt", "e\n"}});
  EXPECT_TRUE(looks_like_log_bundle(file));
  EXPECT_EQ(jobs_in(file),
            (Jobs{{"lint", 0, "a\n"}, {"old", 0, "b\n"}, {"escape", 0, "e\n"}, {"steps only", 0, "c\nd\n"}}));
}

TEST(Bundle, RefusesABadArchive) {
  const auto bomb = zip_of({{"0_a.txt", std::string(megabyte, 'x')}, {"1_b.txt", std::string(megabyte, 'x')}});
  EXPECT_EQ(jobs_in(bomb, {.log_bytes = megabyte}).error().kind, Problem::Kind::too_large);
  EXPECT_EQ(jobs_in(bomb, {.document_bytes = 100}).error().kind, Problem::Kind::too_large);
  EXPECT_THAT(jobs_in(bomb.substr(0, 200)).error().message, testing::HasSubstr("cut off or damaged"));
  EXPECT_EQ(jobs_in(zip_of({{"a/system.txt", "x"}})).error().message, "the zip archive holds no job logs");
}

TEST(Bundle, MatchesMangledNames) {
  EXPECT_TRUE(names_job("a _ b c", "a / b: c"));
  EXPECT_TRUE(names_job("a  b c", "a / b: c"));
  EXPECT_TRUE(names_job(std::string(90, 'x'), std::string(120, 'x')));
  EXPECT_FALSE(names_job("test", "test (1)"));
}

}  // namespace
}  // namespace rundown::logs

#include <gmock/gmock.h>

#include "tests/ingest/logs/fixtures.hpp"

namespace rundown::logs {
namespace {

Summary summary_of_step(const std::string& output) {
  return summary_of(step("./ci.sh") + chatter(60) + output + "\n" + chatter(60) + exit_line);
}

TEST(Toolchains, AFailedTestIsNamedWithItsMessage) {
  const struct {
    std::string output, headline, test;
  } cases[] = {
      {"=== FAILURES ===\n____ test_total ____\n    def test_total():\n>       assert total() == 4\nE       assert 3 "
       "== 4",
       "test_total: assert 3 == 4", "test_total"},
      {"FAIL: test_total (shop.CartTest)\nTraceback (most recent call last):\n  File \"t.py\", line 3, in test_total\n"
       "AssertionError: 3 != 4",
       "FAIL: test_total (shop.CartTest): AssertionError: 3 != 4", "test_total (shop.CartTest)"},
      {"--- FAIL: TestTotal (0.02s)\n    cart_test.go:9: got 3, want 4\nFAIL",
       "FAIL: TestTotal: cart_test.go:9: got 3, want 4", "TestTotal"},
      {"---- cart::total stdout ----\nthread 'main' panicked at src/cart.rs:9:5:\nthe cart is empty",
       "cart::total: thread 'main' panicked at src/cart.rs:9:5: the cart is empty", "cart::total"},
      {"FAIL src/cart.test.js\n  ● cart › adds up\n\n    expect(received).toBe(expected)\n\n    Expected: 4",
       "cart › adds up: expect(received).toBe(expected)", "cart › adds up"},
      {"[ERROR] shop.CartTest.total -- Time elapsed: 0.1 s <<< FAILURE!\njava.lang.AssertionError: empty",
       "shop.CartTest.total: java.lang.AssertionError: empty", "shop.CartTest.total"},
      {"CartTest > total() FAILED\n    java.lang.IllegalStateException: empty",
       "CartTest > total() FAILED: java.lang.IllegalStateException: empty", "CartTest > total()"},
      {"Failures:\n\n  1) Cart adds up\n     Failure/Error: expect(total).to eq 4",
       "Cart adds up: Failure/Error: expect(total).to eq 4", "Cart adds up"},
      {"[ RUN      ] Cart.Total\ncart_test.cc:9: Failure\nValue of: total\n[  FAILED  ] Cart.Total (0 ms)",
       "[ FAILED ] Cart.Total", "Cart.Total"},
  };
  for (const auto& [output, headline, test] : cases) {
    const auto summary = summary_of_step(output);
    EXPECT_EQ(summary.headline, headline);
    EXPECT_EQ(name_of(summary.category), "test") << output;
    EXPECT_THAT(summary.tests, testing::ElementsAre(test));
  }
}

TEST(Toolchains, AnErrorIsTheHeadlineAndGivesTheCategory) {
  const struct {
    std::string category, line;
  } cases[] = {
      {"compile", "src/cart.c:12:5: error: unknown type name 'item'"},
      {"compile", "src/cart.ts(4,7): error TS2322: Type 'string' is not assignable to type 'number'."},
      {"compile", "error[E0425]: cannot find value `total` in this scope"},
      {"compile", "./cart.go:7:2: undefined: total"},
      {"compile", "cart.o: undefined reference to `total'"},
      {"lint", "shop/cart.py:1:1: F401 'os' imported but unused"},
      {"compile", "src/cart.ts(3,5): error TS2554: Expected 2 arguments, but got 1."},
      {"compile", "src/net.c:3:5: error: 'ETIMEDOUT' undeclared"},
      {"lint", "would reformat shop/cart.py"},
      {"dependency", "npm ERR! code ERESOLVE"},
      {"dependency", "E: Unable to locate package libshop-dev"},
      {"network", "curl: (6) Could not resolve host: files.example"},
      {"network", "npm ERR! code ECONNRESET"},
      {"resources", "FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory"},
      {"resources", "tar: cart.tar: No space left on device"},
      {"permissions", "Error: Resource not accessible by integration"},
      {"timeout", "panic: test timed out after 10m0s"},
      {"runner", "Cannot connect to the Docker daemon at unix:///var/run/docker.sock."},
      {"crash", "./ci.sh: line 3: 412 Segmentation fault (core dumped) ./shop"},
      {"configuration", "./ci.sh: line 4: ninja: command not found"},
      {"unknown", "fatal: the manifest has two owners"},
  };
  for (const auto& [category, line] : cases) {
    const auto summary = summary_of_step(line + "\nmake: *** [Makefile:3: all] Error 1");
    EXPECT_EQ(summary.headline, line);
    EXPECT_EQ(name_of(summary.category), category) << line;
  }
}

TEST(Toolchains, LocationsAreTheProjectsOwn) {
  const auto summary = summary_of_step(
      "Traceback (most recent call last):\n"
      "  File \"/home/runner/work/shop/shop/cart/total.py\", line 12, in total\n"
      "  File \"/opt/venv/site-packages/money/sum.py\", line 7, in add\n"
      "OSError: no answer from db.example.com:5432");
  EXPECT_THAT(summary.locations, testing::ElementsAre(Location{"cart/total.py", 12}));
}

TEST(Toolchains, ALocationMayStandUnderItsFile) {
  const auto summary = summary_of_step("src/cart.ts\n  3:7  error  'total' is never used  no-unused-vars");
  EXPECT_THAT(summary.locations, testing::ElementsAre(Location{"src/cart.ts", 3}));
}

TEST(Toolchains, AWrappersPrefixHidesNothing) {
  for (const std::string prefix : {"#12 3.456 ", "web_1  | ", "[10:04:05] ", "##[error]"}) {
    EXPECT_EQ(summary_of_step(prefix + "./cart.go:7:2: undefined: total").headline, "./cart.go:7:2: undefined: total");
  }
}

}  // namespace
}  // namespace rundown::logs

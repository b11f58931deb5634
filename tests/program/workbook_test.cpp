// The workbooks, as another library reads them.

#include <nlohmann/json.hpp>

#include "harness/support/files.hpp"
#include "tests/support/awkward.hpp"
#include "tests/support/program.hpp"

namespace oclperf::test {
namespace {

/// Of the workbook that `command` makes of old.json and new.json.
nlohmann::json workbook_of(const std::string& command) {
  const Folder folder;
  Results results = awkward_results();
  write_file(folder / "old.json", format_results(results));
  results.date = "2031-01-01T00:00:00Z";
  results.rows[0].status = Status::crashed;
  write_file(folder / "new.json", format_results(results));
  const Finished done = shell("\"$OCLPERF\" " + command + R"sh( -o book.XLSX; mv book.XLSX book.xlsx
/usr/bin/python3 - <<'END'
import json, openpyxl
book = openpyxl.load_workbook('book.xlsx')
header, *rows = book['Rows'].values
print(json.dumps({
    'sheets': book.sheetnames, 'charts': len(book['Summary']._charts),
    'frozen': book['Rows'].freeze_panes, 'filtered': book['Rows'].auto_filter.ref == book['Rows'].dimensions,
    'formulas': sum(cell.data_type == 'f' for sheet in book for row in sheet for cell in row),
    'environment': book['Environment'].max_row, 'rows': [dict(zip(header, row)) for row in rows]}))
END)sh",
                              folder);
  EXPECT_THAT(done.err, IsEmpty());
  const auto book = nlohmann::json::parse(done.out);
  EXPECT_EQ(book["sheets"].dump(), R"(["Summary","Rows","Environment"])");
  EXPECT_EQ(book["charts"], 1);
  EXPECT_EQ(book["frozen"], "A2");
  EXPECT_EQ(book["filtered"], true);
  EXPECT_EQ(book["formulas"], 0);
  EXPECT_GT(book["environment"], 2);
  return book["rows"];
}

TEST(Workbook, OfARunHasNumbersAndTextAsTheyAre) {
  const auto rows = workbook_of("report old.json");
  EXPECT_EQ(rows.size(), 7);
  EXPECT_NEAR(rows[0]["cpu_ms"], 3, 0.01);
  EXPECT_THAT(rows[0]["label"].get<std::string>(), StartsWith("=1+1 </script>"));
  EXPECT_TRUE(rows[6]["gpu_ms"].is_null());
}

TEST(Workbook, OfAComparisonAHistoryAndARanking) {
  EXPECT_EQ(workbook_of("compare old.json new.json")[0]["verdict"], "broke");
  EXPECT_EQ(workbook_of("history old.json new.json")[0]["kind"], "broke");
  EXPECT_EQ(workbook_of("rank old.json new.json")[1]["speed"], 1);
}

}  // namespace
}  // namespace oclperf::test

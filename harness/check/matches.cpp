#include "harness/check/matches.hpp"

#include <fmt/core.h>

#include <cmath>
#include <opencv2/core.hpp>
#include <set>

namespace oclperf {
namespace {

using List = std::vector<cv::DMatch>;

class MatchJudge {
 public:
  MatchJudge(cv::Mat query, cv::Mat train, double tolerance, std::optional<double> radius, int norm)
      : query_(std::move(query)),
        train_(std::move(train)),
        tolerance_(tolerance),
        radius_(radius),
        norm_(norm) {}

  Verdict judge(const Matches& actual, const Matches& expected) {
    const std::vector<List> got = by_query(actual);
    const std::vector<List> wanted = by_query(expected);
    for (int q = 0; q < query_.rows; ++q) {
      const std::string fault = fault_in(got[q], wanted[q]);
      if (!fault.empty()) note(fmt::format("query {} {}", q, fault));
    }
    Verdict verdict{{"matches", worst_, tolerance_}, {}};
    if (faults_ > 0) {
      verdict.failure =
          fmt::format("{} of {} queries are wrong ({} matches for the CPU's {}); the first: {}",
                      faults_, query_.rows, count(actual), count(expected), first_fault_);
    }
    return verdict;
  }

 private:
  static std::size_t count(const Matches& matches) {
    std::size_t total = 0;
    for (const List& list : matches) total += list.size();
    return total;
  }

  void note(const std::string& fault) {
    if (faults_++ == 0) first_fault_ = fault;
  }

  /// Keeps the error of a wrong index or count above any tolerance.
  std::string wrong(std::string fault) {
    worst_ = std::max(worst_, 1.0);
    return fault;
  }

  std::vector<List> by_query(const Matches& matches) {
    std::vector<List> lists(query_.rows);
    for (const List& list : matches) {
      for (const cv::DMatch& match : list) {
        if (match.queryIdx >= 0 && match.queryIdx < query_.rows && match.trainIdx >= 0 &&
            match.trainIdx < train_.rows) {
          lists[match.queryIdx].push_back(match);
        } else {
          note(wrong(fmt::format("query {} with index {} is out of range", match.queryIdx,
                                 match.trainIdx)));
        }
      }
    }
    return lists;
  }

  static double gap(double actual, double expected) {
    const double error = actual == expected ? 0 : std::abs(actual - expected) / expected;
    return std::isnan(error) ? HUGE_VAL : error;
  }

  [[nodiscard]] double true_distance(const cv::DMatch& match) const {
    return cv::norm(query_.row(match.queryIdx), train_.row(match.trainIdx), norm_);
  }

  std::string fault_in(const List& got, const List& wanted) {
    const std::size_t common = std::min(got.size(), wanted.size());
    const List& longer = got.size() > common ? got : wanted;
    for (std::size_t i = common; i < longer.size(); ++i) {
      if (!radius_ || gap(true_distance(longer[i]), *radius_) > tolerance_) {
        return wrong(fmt::format("has {} matches for {}", got.size(), wanted.size()));
      }
    }
    std::set<int> seen;
    for (std::size_t i = 0; i < got.size(); ++i) {
      const cv::DMatch& match = got[i];
      if (!seen.insert(match.trainIdx).second) {
        return wrong(fmt::format("has index {} twice", match.trainIdx));
      }
      if (i >= common) continue;
      double error = gap(match.distance, wanted[i].distance);
      if (match.trainIdx != wanted[i].trainIdx) {
        error = std::max(error, gap(true_distance(match), wanted[i].distance));
      }
      worst_ = std::max(worst_, error);
      if (error > tolerance_) {
        return fmt::format("has index {} at distance {:.7g} for index {} at {:.7g}", match.trainIdx,
                           match.distance, wanted[i].trainIdx, wanted[i].distance);
      }
    }
    return {};
  }

  cv::Mat query_;
  cv::Mat train_;
  double tolerance_;
  std::optional<double> radius_;
  int norm_;
  double worst_ = 0;
  int faults_ = 0;
  std::string first_fault_;
};

}  // namespace

Comparator<Matches> same_matches(Image query, Image train, double tolerance,
                                 std::optional<double> radius, int norm) {
  return [=](const Matches& actual, const Matches& expected, const Inputs& inputs) {
    return MatchJudge(inputs[query], inputs[train], tolerance, radius, norm)
        .judge(actual, expected);
  };
}

}  // namespace oclperf

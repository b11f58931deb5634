// matchTemplate, by correlation.

#include "embedded/correlate.hpp"

#include "kernels/common/call.hpp"

namespace oclperf::kernels {
namespace {

struct CorrelateOptions {
  ImageOptions image;
  bool ptx;
  bool normed;
  cv::Size part;  ///< of the template that is staged at once
  bool split;     ///< it has more than one part
  cv::Size item;  ///< the results of a work-item
  int planes;     ///< the channels that are staged at once
  int unroll;

  [[nodiscard]] const char* name() const { return normed ? "correlate_normed" : "correlate"; }

  void define(Macros& macros) const {
    image.define(macros);
    macros("PTX", ptx)("NAME", name())("NORMED", normed)("PART_X", part.width)(
        "PART_Y", part.height)("SPLIT", split);
    macros("PIXELS", item.width)("ROWS", item.height)("PLANES", planes)("UNROLL", unroll);
  }
};

void correlate(Call& call, const cv::UMat& given, bool normed) {
  // With 16 KiB of local memory, a larger part would leave no room for its tile.
  const int longest = call.limits.local_memory_bytes >= 32 << 10 ? 32 : 16;
  const cv::Size part(std::min(given.cols, longest), std::min(given.rows, longest));
  // A small template is bound by the loads of the tile, which more work-items hide better. Its tile
  // leaves room for all channels at once.
  const bool small_part = part.area() <= 49;
  const bool small = small_part && !call.limits.is_cpu;
  const bool few = call.load() == Load::small;
  const bool one_row = call.limits.is_cpu ? normed && small_part : few && !normed;
  const int usual_rows = one_row ? 1 : call.by_load(2, 4, 4);
  const cv::Size item(call.tunable("pixels", small_part || few || longest < 32 ? 4 : 8, {4, 8, 16}),
                      call.tunable("rows", usual_rows, {1, 2, 4, 8}));
  const bool narrow = !small || normed || (call.src.channels() > 1 && call.load() == Load::large);
  const cv::Size usual = call.fitted({narrow && !few ? 8 : 16, 8});
  const cv::Size group(call.tunable("group_x", usual.width, {4, 8, 16, 32}),
                       call.tunable("group_y", usual.height, {4, 8, 16, 32}));
  const cv::Size tile = cv::Size(group.width * item.width, group.height * item.height) + part;
  const auto fits = [&](int planes) {
    const int floats =
        planes * (tile.width + 3) * tile.height + (part.width + 3) * part.height + group.area();
    return sizeof(float) * floats <= call.limits.local_memory_bytes;
  };
  require(fits(1), "the tile does not fit the device's local memory");

  const cv::UMat dst = call.output(call.src.size() - given.size() + cv::Size(1, 1), CV_32FC1);
  const cv::UMat templ = apart_from(dst, given);
  const CorrelateOptions options{.image = {call.src, dst, cv::BORDER_CONSTANT, group},
                                 .ptx = call.uses_ptx(),
                                 .normed = normed,
                                 .part = part,
                                 .split = part != templ.size(),
                                 .item = item,
                                 .planes = small && fits(templ.channels()) ? templ.channels() : 1,
                                 .unroll = small && part == templ.size() ? 64 : 1};
  call.launch(correlate_source, options.name(), options,
              {{divide_up(dst.cols, item.width), divide_up(dst.rows, item.height)}, group},
              reads(call.src), reads(templ), writes(dst));
}

}  // namespace

void matchTemplate(cv::InputArray image, cv::InputArray templ, cv::OutputArray result, int method,
                   cv::InputArray mask) {
  const auto native = [&](Call& call) {
    const cv::UMat& src = call.src;
    require((method == cv::TM_CCORR || method == cv::TM_CCORR_NORMED) && mask.empty(),
            "our matchTemplate has ccorr and ccorr_normed, without a mask");
    require((src.depth() == CV_8U || src.depth() == CV_32F) && src.channels() <= 4,
            "our correlation takes 8U and 32F, with up to four channels");
    require(!templ.empty() && templ.dims() <= 2 && templ.type() == src.type() &&
                templ.cols() <= src.cols && templ.rows() <= src.rows,
            "the template has another type than the image, or is larger");
    const bool normed = method == cv::TM_CCORR_NORMED;
    call.identify("matchTemplate", {{"method", normed ? "ccorr_normed" : "ccorr"},
                                    {"template", std::max(templ.cols(), templ.rows())}});
    correlate(call, templ.getUMat(), normed);
  };
  dispatch(image, result, native,
           [&](cv::InputArray from) { cv::matchTemplate(from, templ, result, method, mask); });
}

}  // namespace oclperf::kernels

// Compiles HarrisResponse and Unsharp with Halide's OpenCL back end, into the current folder.

#include <Halide.h>

#include <cmath>
#include <string>

#include "schedules.hpp"

namespace {

using Halide::Expr;
using Halide::Func;
using Halide::ImageParam;
using Halide::Var;

const Halide::Target target =
    Halide::Target(Halide::Target::Linux, Halide::get_host_target().arch, 64)
        .with_feature(Halide::Target::OpenCL);
const Var x("x"), y("y"), c("c"), xi("xi"), yi("yi"), xii("xii"), yii("yii");

struct Tile {
  int width, height, across, down;
};

/// Without the division of BoundaryConditions::mirror_interior, as a halo is smaller than an image.
Expr reflected(const Expr& at, const Expr& length) {
  return clamp(min(max(at, -at), 2 * length - 2 - at), 0, length - 1);
}

Func grey_of(const ImageParam& src) {
  const Expr column = reflected(x, src.width());
  const Expr row = reflected(y, src.height());
  Func grey;
  grey(x, y) =
      0.299F * src(column, row, 0) + 0.587F * src(column, row, 1) + 0.114F * src(column, row, 2);
  return grey;
}

/// One launch. Each of `stages` is kept in local memory.
void schedule(Func output, std::initializer_list<Func> stages, Tile tile) {
  output.tile(x, y, xi, yi, tile.width, tile.height)
      .tile(xi, yi, xii, yii, tile.across, tile.down)
      .unroll(xii)
      .unroll(yii)
      .gpu_blocks(x, y)
      .gpu_threads(xi, yi);
  for (Func stage : stages) {
    stage.compute_at(output, x)
        .tile(x, y, xi, yi, tile.across, tile.down, Halide::TailStrategy::RoundUp)
        .unroll(xi)
        .unroll(yi)
        .gpu_threads(x, y);
  }
}

Func harris(const ImageParam& src, Tile tile) {
  Func grey = grey_of(src);
  Func slope, response;
  const auto across = [&](int row) { return grey(x + 1, y + row) - grey(x - 1, y + row); };
  const auto down = [&](int column) { return grey(x + column, y + 1) - grey(x + column, y - 1); };
  // Reflecting the grey turns a derivative round, where the case reflects the products.
  slope(x, y) = {
      (across(-1) + 2 * across(0) + across(1)) * select(x < 0 || x >= src.width(), -1.F, 1.F),
      (down(-1) + 2 * down(0) + down(1)) * select(y < 0 || y >= src.height(), -1.F, 1.F)};
  const auto sum = [&](int a, int b) {
    Expr total = 0.F;
    for (int i = 0; i < 9; ++i) {
      const Halide::FuncRef near = slope(x + i % 3 - 1, y + i / 3 - 1);
      total += near[a] * near[b];
    }
    return total;
  };
  const Expr trace = sum(0, 0) + sum(1, 1);
  response(x, y, c) = sum(0, 0) * sum(1, 1) - sum(0, 1) * sum(0, 1) - 0.04F * trace * trace;
  response.bound(c, 0, 1).reorder(c, x, y).unroll(c);
  schedule(response, {grey, slope}, tile);
  return response;
}

Func unsharp(const ImageParam& src, Tile tile) {
  const auto blur = [](const auto& at) {
    const auto weight = [](int i) { return std::exp(-i * i / (2 * 1.5 * 1.5)); };
    const double total = weight(0) + 2 * (weight(1) + weight(2) + weight(3));
    Expr sum = static_cast<float>(weight(0) / total) * at(0);
    for (int i = 1; i <= 3; ++i) sum += static_cast<float>(weight(i) / total) * (at(-i) + at(i));
    return sum;
  };
  Func grey = grey_of(src);
  Func down, sharp;
  down(x, y) = blur([&](int i) -> Expr { return grey(x, y + i); });
  const Expr blurred = blur([&](int i) -> Expr { return down(x + i, y); });
  sharp(x, y, c) = (2 * grey(x, y) - blurred) / grey(x, y) * src(x, y, c);
  sharp.bound(c, 0, 3).reorder(c, x, y).unroll(c);
  schedule(sharp, {grey, down}, tile);
  return sharp;
}

void compile(Func (*make)(const ImageParam&, Tile), const std::string& name, Tile tile) {
  const ImageParam src(Halide::Float(32), 3, "src");
  make(src, tile).compile_to_object(name + ".o", {src}, name,
                                    target.with_feature(Halide::Target::NoRuntime));
}

}  // namespace

int main() {
#define COMPILE(w, h, a, d)                                         \
  compile(harris, "harris_" #w "_" #h "_" #a "_" #d, {w, h, a, d}); \
  compile(unsharp, "unsharp_" #w "_" #h "_" #a "_" #d, {w, h, a, d});
  HALIDE_TILES(COMPILE)
  Halide::compile_standalone_runtime("runtime.o", target);
}

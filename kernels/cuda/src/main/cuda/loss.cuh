// L1 and SSIM with their gradient. A block has one channel of a square. With x the render and y the
// photo, SSIM needs the blurred x, y, xx + yy and xy, and its gradient needs its blurred
// derivatives by the first and the last two.
#pragma once
#include "blur.cuh"
#include "strip.cuh"

// A pixel of a photo that does not count.
constexpr unsigned MASKED = 0x01000000;

// A block's channel of the render, the photo and the three planes of derivatives.
struct Channel {
  int width, height, pixels;
  const float* render;
  const unsigned* rgb;
  float* derivatives;

  // Each pixel's weight in the loss.
  float ssimShare, l1Share;

  DEVICE explicit Channel(const Job& job)
      : width(job.view->photo.lens.width),
        height(job.view->photo.lens.height),
        pixels(width * height),
        render(job.image + blockIdx.z * pixels),
        rgb(job.view->photo.rgb),
        derivatives(job.scratch + 3 * blockIdx.z * pixels),
        ssimShare(job.view->step.ssimWeight / (3.f * pixels)),
        l1Share((1 - job.view->step.ssimWeight) / (3.f * pixels)) {}

  DEVICE bool hasBlock() const {
    return static_cast<int>(blockIdx.x) * LOSS_TILE < width &&
           static_cast<int>(blockIdx.y) * LOSS_TILE < height;
  }

  DEVICE float photo(int pixel) const { return channelOf(rgb[pixel], blockIdx.z); }

  DEVICE bool counts(int pixel) const { return rgb[pixel] != MASKED; }

  DEVICE float drawn(int pixel) const { return counts(pixel) ? render[pixel] : 0; }
};

// Writes half of each derivative.
KERNEL(BLOCK) similarity(Job job) {
  constexpr float C1 = 1e-4f, C2 = 9e-4f;
  lap(job.status, BLEND);
  Channel channel(job);
  if (!channel.hasBlock()) return;
  float loss = 0;
  blur<2, 4>(
      channel.width, channel.height,
      [&](int pixel) {
        return Values<2>{{channel.drawn(pixel), channel.photo(pixel)}};
      },
      [](Values<2> in) {
        float x = in.of[0], y = in.of[1];
        return Values<4>{{x, y, x * x + y * y, x * y}};
      },
      [&](int pixel, Values<4> mean) {
        float x = mean.of[0], y = mean.of[1], squares = x * x + y * y;
        float a = 2 * x * y + C1, b = 2 * (mean.of[3] - x * y) + C2;
        float c = squares + C1, d = mean.of[2] - squares + C2;
        float inverse = 1 / (c * d), ssim = a * b * inverse;
        loss += 1 - ssim;
        channel.derivatives[pixel] = (y * (b - a) + x * ssim * (c - d)) * inverse;
        channel.derivatives[channel.pixels + pixel] = ssim * c * inverse;
        channel.derivatives[2 * channel.pixels + pixel] = a * inverse;
      });
  WarpAdder<1>().add(totalsOfBlock(job) + TOTAL_LOSS, {loss * channel.ssimShare});
}

KERNEL(BLOCK) lossGradient(Job job) {
  Channel channel(job);
  if (!channel.hasBlock()) return;
  float loss = 0;
  blur<3, 3>(
      channel.width, channel.height,
      [&](int pixel) {
        const float* at = channel.derivatives + pixel;
        return Values<3>{{at[0], at[channel.pixels], at[2 * channel.pixels]}};
      },
      [](Values<3> in) { return in; },
      [&](int pixel, Values<3> mean) {
        float x = channel.drawn(pixel), y = channel.photo(pixel);
        loss += fabsf(x - y);
        // Compared, not subtracted: a fused x - byte / 255 is not 0 where the two are equal.
        float l1 = x > y ? channel.l1Share : x < y ? -channel.l1Share : 0;
        float ssim = 2 * channel.ssimShare * (mean.of[0] - x * mean.of[1] + y * mean.of[2]);
        job.gradient[blockIdx.z * channel.pixels + pixel] = channel.counts(pixel) ? l1 - ssim : 0;
      });
  WarpAdder<1>().add(totalsOfBlock(job) + TOTAL_LOSS, {loss * channel.l1Share});
}

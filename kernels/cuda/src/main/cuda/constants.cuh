// Numbers that the kernels share. ArgumentsTest holds those that Java has too against Java's.
#pragma once

#define DEVICE __device__ __forceinline__
#define KERNEL(threads) extern "C" __global__ void __launch_bounds__(threads)

constexpr float DILATION = 0.3f;
constexpr float MIN_ALPHA = 1 / 255.f;
constexpr float MAX_ALPHA = 0.99f;
constexpr float MIN_TRANSMITTANCE = 1e-4f;
constexpr float SLOPE_LIMIT = 0.65f;
constexpr float WILD_COLOUR = 1e4f;

constexpr float BETA1 = 0.9f;
constexpr float BETA2 = 0.999f;
constexpr float EPSILON = 1e-15f;

constexpr float LOG2_E = 1.44269504f;
constexpr float LOG2_MIN_ALPHA = -7.99435344f;

// At m standard deviations, alpha is 2^(level - FALLOFF m^2).
constexpr float FALLOFF = LOG2_E / 2;

// A splat's parameters.
constexpr int POSITION = 0;
constexpr int SCALE = 3;
constexpr int ROTATION = 6;
constexpr int OPACITY = 10;
constexpr int HARMONICS = 11;

// A chunk has a row of CHUNK floats for each slot. After these slots, each parameter has three: its
// value and Adam's two moments. So no offset depends on the degree of the harmonics.
constexpr int CHUNK = 128;
constexpr int POSITION_RATE = 0;
constexpr int GRADIENT_SUM = 1;
constexpr int DRAW_COUNT = 2;
constexpr int NOISE = 3;
constexpr int COVARIANCE = 4;
constexpr int FIRST_PARAMETER = 10;

constexpr int POSE_ROTATION = 0;
constexpr int POSE_TRANSLATION = 4;
constexpr int POSE_EXPOSURE = 7;
constexpr int POSE_PARAMETERS = 10;
constexpr int POSE_FLOATS = 3 * POSE_PARAMETERS;

constexpr int WARP = 32;
constexpr unsigned ALL_LANES = ~0u;

// Threads in a block, unless a kernel says otherwise.
constexpr int BLOCK = 256;

// A tile is 2 by 4 patches, and a patch has a pixel for each lane of a warp.
constexpr int TILE = 16;
constexpr int PATCH_WIDTH = 8;
constexpr int PATCH_HEIGHT = 4;

// A pair's key holds its tile, and above that a bit for each patch that its splat reaches.
constexpr int TILE_BITS = 24;

// The key of an entry that a sort leaves out.
constexpr unsigned DROPPED = ~0u;

// Counts that pass from block to block stop here.
constexpr unsigned MAX_COUNT = (1u << 30) - 1;

constexpr int DIGIT_BITS = 8;
constexpr int DIGITS = 1 << DIGIT_BITS;
constexpr int MAX_PASSES = 4;
constexpr int SORT_BLOCK_ENTRIES = 12 * BLOCK;

constexpr int BLEND_THREADS = 2 * WARP;
constexpr int LOSS_TILE = 32;

enum Stage { PROJECT, BIN, BLEND, LOSS, BLEND_BACKWARD, UPDATE, STAGES };

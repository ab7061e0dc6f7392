// What the host hands to kernels. Each struct mirrors the Java record of its name, field for field.
#pragma once
#include "constants.cuh"

struct Counters;
struct Footprint;
struct SortCounts;
struct Viewpoint;

struct Lens {
  int width, height;
  float fx, fy, cx, cy, near;
};

struct Rates {
  float position, scale, rotation, opacity, colour, harmonics, pose, exposure;
};

struct Hindrance {
  int background;
  float dropout;
  int key;
  float decay, largest;
};

struct Step {
  int number, view, shDegree;
  float ssimWeight, depthWeight;
  Rates rates;
  bool filter;
  float processNoise;
  Hindrance hindrance;
};

struct Photo {
  Lens lens;
  const unsigned* rgb;
  const float* z;
  const float* weight;
};

struct Order {
  Step step;
  Photo photo;
  float firstCorrection, secondCorrection;
};

struct Status {
  double loss;
  int steps;
  unsigned mostPairs;
  unsigned long long lapStart;
  unsigned long long nanos[STAGES];
};

struct Job {
  float* const* chunks;
  float* poses;
  Viewpoint* view;
  Status* status;
  Counters* counters;
  Footprint* footprints;
  unsigned* drawn;
  uint2* byDepth;
  uint2* emitted;
  const uint2* pairs;
  unsigned* owners;
  uint2* ranges;
  unsigned* chains;
  float* image;
  float* gradient;
  float* scratch;
  int count, views, tiles, chainWords;
  unsigned pairCapacity;
};

struct Begin {
  Job job;
  Order order;
};

struct Sort {
  const uint2* from;
  uint2* to;
  SortCounts* counts;
  unsigned* chain;
  Status* status;
  int stage, pass, passes;
};

struct Copy {
  float* const* chunks;
  const int* rows;
  float* planes;
  int count, firstSlot, slotStep;
};

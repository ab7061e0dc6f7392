// One step of Adam.
#pragma once
#include "state.cuh"

struct Adam {
  float firstCorrection, secondCorrection;

  DEVICE explicit Adam(const Order& order)
      : firstCorrection(order.firstCorrection), secondCorrection(order.secondCorrection) {}

  // Updates the moments, which lie STRIDE and twice that after a value, and returns the value's
  // change. A gradient that is not finite counts as zero.
  template <int STRIDE = CHUNK>
  DEVICE float change(float& value, float gradient, float rate) const {
    float& first = (&value)[STRIDE];
    float& second = (&value)[2 * STRIDE];
    float g = finiteOrZero(gradient);
    first = BETA1 * first + (1 - BETA1) * g;
    second = BETA2 * second + (1 - BETA2) * g * g;
    return -rate * firstCorrection * first / (sqrtf(second * secondCorrection) + EPSILON);
  }

  template <int STRIDE = CHUNK>
  DEVICE void update(float& value, float gradient, float rate) const {
    float old = value;
    value = old + change<STRIDE>(value, gradient, rate);
  }
};

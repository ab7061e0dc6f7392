// Copies between the chunks and plain planes, one for each line of the grid.
#pragma once
#include "state.cuh"

DEVICE int slotOf(const Copy& copy) { return copy.firstSlot + blockIdx.y * copy.slotStep; }

DEVICE float& inPlanes(const Copy& copy, int row) {
  return copy.planes[static_cast<size_t>(blockIdx.y) * copy.count + row];
}

// Takes the given rows, if any are given. The complement of a row stands for a fresh copy of it.
KERNEL(BLOCK) takePlanes(Copy copy) {
  int row = threadInGrid(), slot = slotOf(copy);
  if (row >= copy.count) return;
  int source = copy.rows == nullptr ? row : copy.rows[row];
  bool fresh = source < 0, moment = slot >= FIRST_PARAMETER && (slot - FIRST_PARAMETER) % 3 != 0;
  inPlanes(copy, row) =
      fresh && moment ? 0 : splatAt(copy.chunks, fresh ? ~source : source).slot(slot);
}

KERNEL(BLOCK) putPlanes(Copy copy) {
  int row = threadInGrid();
  if (row < copy.count) splatAt(copy.chunks, row).slot(slotOf(copy)) = inPlanes(copy, row);
}

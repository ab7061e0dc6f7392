// One pass of a stable radix sort by depth, in three kernels: COUNT, SCAN and SCATTER. The FIRST pass
// reads the projected splats and drops those that are not seen. The LAST writes them from far to near.
layout(local_size_x = 256) in;

const uint DIGITS = 256u;

layout(std430, binding = 0) buffer Keys { uint keys[]; };
layout(std430, binding = 1) buffer Indices { uint indices[]; };
layout(std430, binding = 2) buffer SortedKeys { uint sortedKeys[]; };
layout(std430, binding = 3) buffer SortedIndices { uint sortedIndices[]; };
// For each digit, its total and then how many of it come before each tile.
layout(std430, binding = 4) buffer Counts { uint totals[DIGITS]; uint counts[]; };
layout(std430, binding = 5) buffer Command { uint command[5]; uint seen; };

uniform usampler2D firsts;
uniform int slots;
uniform int tiles;
uniform int shift;

shared uint sums[DIGITS];

bool load(uint at, out uint key, out uint index) {
#ifdef FIRST
  uvec4 first = at < uint(slots) ? texelFetch(firsts, ivec2(at % uint(ROW), at / uint(ROW)), 0) : uvec4(0u);
  // This makes the bits of floats of either sign rise as unsigned numbers.
  key = first.z ^ (uint(int(first.z) >> 31) | 0x80000000u);
  index = at;
  return first.w != 0u;
#else
  key = at < seen ? keys[at] : 0u;
  index = at < seen ? indices[at] : 0u;
  return at < seen;
#endif
}

// The sum of the lower threads' values. The last of the sums is then that of all.
uint before(uint value) {
  uint thread = gl_LocalInvocationIndex;
  sums[thread] = value;
  barrier();
  for (uint gap = 1u; gap < DIGITS; gap *= 2u) {
    uint lower = thread >= gap ? sums[thread - gap] : 0u;
    barrier();
    sums[thread] += lower;
    barrier();
  }
  return sums[thread] - value;
}

#ifdef COUNT
void main() {
  uint thread = gl_LocalInvocationIndex, tile = gl_WorkGroupID.x, key, index;
  sums[thread] = 0u;
  barrier();
  for (uint at = thread; at < uint(TILE); at += DIGITS) {
    if (load(tile * uint(TILE) + at, key, index)) {
      atomicAdd(sums[(key >> shift) % DIGITS], 1u);
    }
  }
  barrier();
  counts[thread * uint(tiles) + tile] = sums[thread];
}
#endif

#ifdef SCAN
void main() {
  uint thread = gl_LocalInvocationIndex, digit = gl_WorkGroupID.x, row = digit * uint(tiles);
  uint each = (uint(tiles) + DIGITS - 1u) / DIGITS;
  uint from = thread * each, to = min(from + each, uint(tiles)), sum = 0u;
  for (uint tile = from; tile < to; tile++) {
    sum += counts[row + tile];
  }
  sum = before(sum);
  for (uint tile = from; tile < to; tile++) {
    uint count = counts[row + tile];
    counts[row + tile] = sum;
    sum += count;
  }
  if (thread == 0u) {
    totals[digit] = sums[DIGITS - 1u];
  }
}
#endif

#ifdef SCATTER
shared uint next[DIGITS];
// For each digit, a bit for each thread that holds it. Counting the lower bits ranks a key.
shared uint holders[8][DIGITS];

void main() {
  uint thread = gl_LocalInvocationIndex, tile = gl_WorkGroupID.x, key, index;
  next[thread] = before(totals[thread]) + counts[thread * uint(tiles) + tile];
  uint total = sums[DIGITS - 1u], batches = (total + uint(ROW) - 1u) / uint(ROW);
#ifdef FIRST
  uint end = uint(slots);
  if (gl_GlobalInvocationID.x == 0u) {
    command = uint[](6u * uint(ROW), batches, 0u, 0u, 0u);
    seen = total;
  }
#else
  uint end = total;
#endif
#ifdef LAST
  for (uint at = total + thread; tile == 0u && at < batches * uint(ROW); at += DIGITS) {
    sortedIndices[at] = NONE;
  }
#endif
  for (uint word = 0u; word < 8u; word++) {
    holders[word][thread] = 0u;
  }
  for (uint at = tile * uint(TILE); at < min(end, (tile + 1u) * uint(TILE)); at += DIGITS) {
    barrier();
    bool held = load(at + thread, key, index);
    uint digit = (key >> shift) % DIGITS;
    if (held) {
      atomicOr(holders[thread / 32u][digit], 1u << thread % 32u);
    }
    barrier();
    if (held) {
      uint to = next[digit] + uint(bitCount(holders[thread / 32u][digit] & ((1u << thread % 32u) - 1u)));
      for (uint word = 0u; word < thread / 32u; word++) {
        to += uint(bitCount(holders[word][digit]));
      }
#ifdef LAST
      sortedIndices[total - 1u - to] = index;
#else
      sortedKeys[to] = key;
      sortedIndices[to] = index;
#endif
    }
    barrier();
    for (uint word = 0u; word < 8u; word++) {
      next[thread] += uint(bitCount(holders[word][thread]));
      holders[word][thread] = 0u;
    }
  }
}
#endif

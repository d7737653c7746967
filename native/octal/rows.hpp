// The values of the latest heaps as rows of bits, so that one move is tried on 64 heaps at once.
//
//                     column 0     column 1     column 2
//     heaps 0..63    | 0100..1  |  1000..0  |  0011..0  | ...   one column for each common value;
//     heaps 64..127  | 0010..0  |  0101..1  |  1000..0  | ...   lane i is a row's i-th heap
//
// Splitting off a given small part takes the same distance from every heap. For 64 heaps that is
// one shift of a row and an XOR of column numbers, done on many columns in one vector register.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "octal/direct.hpp"
#include "octal/mask.hpp"

namespace grundy::octal {

using Word = std::uint64_t;
inline constexpr std::size_t kLanes = 64;
inline constexpr std::size_t kGroup = 8;  // Columns in a cache line, and in the widest vector.

inline Word lanes_below(std::size_t lane) {
  return lane < kLanes ? (Word{1} << lane) - 1 : ~Word{0};
}

// Zeroed words that begin on a cache line, so that no vector lies across two.
class Words {
 public:
  explicit Words(std::size_t count) : lines_(count / kGroup) {}
  Word* data() { return reinterpret_cast<Word*>(lines_.data()); }
  Word& operator[](std::size_t index) { return data()[index]; }

 private:
  struct alignas(64) Line {
    Word words[kGroup];
  };
  std::vector<Line> lines_;
};

// into[column ^ high] |= words[column] << shift, for `count` columns, in vectors of kWidth bits.
// With kCarry, and a shift above 0, the top lanes of before[column] move in from below.
// `count` and `high` are multiples of kGroup.
template <int kWidth, bool kCarry>
void merge(Word* into, std::size_t high, const Word* words, const Word* before, std::size_t count,
           Word shift) {
  typedef Word Vector __attribute__((vector_size(kWidth / 8), may_alias));
  for (std::size_t group = 0; group < count; group += kGroup) {
    Word* target = into + (group ^ high);
    for (std::size_t at = 0; at < kGroup; at += kWidth / 64) {
      Vector moved = *reinterpret_cast<const Vector*>(words + group + at) << shift;
      if constexpr (kCarry) {
        moved |= *reinterpret_cast<const Vector*>(before + group + at) >> (kLanes - shift);
      }
      *reinterpret_cast<Vector*>(target + at) |= moved;
    }
  }
}

// A move that leaves the heap `distance` smaller, beside a part with the value of `column`.
struct Move {
  std::size_t distance;
  unsigned column;
};

class Rows {
 public:
  static constexpr std::size_t kRows = 1024;                    // They form a ring.
  static constexpr std::size_t kWindow = (kRows - 4) * kLanes;  // How far back they surely reach.

  // For values below `top`, a power of two that is at least 2 * kGroup, and a mask other than 0.
  Rows(Mask mask, std::size_t top)
      : kept_bits_(mask.uses_parity() ? ~0u : (1u << std::countr_zero(mask.bits >> 1)) - 1),
        columns_(mask.uses_parity() ? top : top / 2),
        stride_(columns_ + kGroup),  // Not a power of two, or a column would crowd one cache set.
        words_(kRows * stride_),
        common_lanes_(top),
        value_of_(columns_) {
    constexpr Word kEven = 0x5555'5555'5555'5555;
    for (unsigned value = 0; value < top; ++value) {
      common_lanes_[value] = kEven * mask.common(0, value) | ~kEven * mask.common(1, value);
      if (has_column(value)) value_of_[column_of(value)] = Value(value);
    }
  }

  std::size_t columns() const { return columns_; }
  std::size_t used() const { return used_; }  // Later columns are empty in every row.
  Word common_lanes(unsigned value) const { return common_lanes_[value]; }
  bool has_column(unsigned value) const { return common_lanes_[value]; }
  Value value_of(std::size_t column) const { return value_of_[column]; }

  // Once a value is known to be common, or to be rare, its lowest masked bit follows from its
  // higher bits. Dropping that bit keeps both order and XOR, and halves the columns. A mask with
  // parity drops nothing, since then every value is common in half of the lanes.
  unsigned column_of(unsigned value) const {
    return (value & kept_bits_) | (value >> 1 & ~kept_bits_);
  }

  // The row that holds `heap`. Rows before heap 0 wrap round to ones that are still empty.
  Word* row(std::size_t heap) { return &words_[heap / kLanes % kRows * stride_]; }

  void record(std::size_t heap, std::size_t column) {
    row(heap)[column] |= Word{1} << heap % kLanes;
    used_ = std::max(used_, (column / kGroup + 1) * kGroup);
  }

  // Clears the lanes of `heap` and of those after it in its row.
  void forget_from(std::size_t heap) {
    Word* words = row(heap);
    for (std::size_t column = 0; column < used_; ++column) {
      words[column] &= lanes_below(heap % kLanes);
    }
  }

  // The lanes of the row at `base` whose heap, less `distance` <= kWindow, is in `column`.
  Word look_back(std::size_t base, std::size_t distance, std::size_t column) {
    const std::size_t shift = distance % kLanes, start = base - (distance - shift);
    return row(start)[column] << shift | row(start - kLanes)[column] >> 1 >> (63 - shift);
  }

 private:
  unsigned kept_bits_;
  std::size_t columns_, stride_, used_ = kGroup;
  Words words_;
  std::vector<Word> common_lanes_;
  std::vector<Value> value_of_;
};

// For each column, the lanes of one row that have a move to its value.
//
// A move XORs column numbers with its own. The high bits only pick another group. The low three
// would shuffle a vector, so they pick one of eight copies instead, and `lanes` sorts these out.
class Reach {
 public:
  explicit Reach(std::size_t columns) : columns_(columns), copies_(kGroup * columns) {}

  void clear() { std::fill_n(copies_.data(), kGroup * columns_, 0); }

  // Tries each move on the row at `base`. O(moves * columns), and distances at most kWindow.
  template <int kWidth>
  void add(std::span<const Move> moves, Rows& rows, std::size_t base) {
    const std::size_t used = rows.used();
    for (const auto [distance, column] : moves) {
      const std::size_t shift = distance % kLanes, start = base - (distance - shift);
      const std::size_t low = column % kGroup, high = column - low;
      Word* copy = &copies_[low * columns_];
      if (shift) {
        merge<kWidth, true>(copy, high, rows.row(start), rows.row(start - kLanes), used, shift);
      } else {
        merge<kWidth, false>(copy, high, rows.row(start), nullptr, used, 0);
      }
    }
  }

  void add(std::size_t column, Word lanes) { copies_[column] |= lanes; }

  Word lanes(std::size_t column) {
    Word found = 0;
    for (std::size_t low = 0; low < kGroup; ++low)
      found |= copies_[low * columns_ + (column ^ low)];
    return found;
  }

 private:
  std::size_t columns_;
  Words copies_;
};

}  // namespace grundy::octal

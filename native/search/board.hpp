// Cram, and Node Kayles on king and grid graphs, on bitboards.
#pragma once

#include <cstring>
#include <optional>
#include <vector>

#include "search/bits.hpp"
#include "search/processor.hpp"
#include "search/reductions.hpp"
#include "search/rules.hpp"

namespace grundy::search {

enum class BoardGame { cram, king, grid };

// Cell (r, c), from 0, is bit r * stride + c. The last column stays empty:
//
//    0  1  2  .      With it, two cells are neighbours exactly when their numbers differ by 1 or
//    4  5  6  .      by the stride (for kings, also by stride - 1 or stride + 1). So a region's
//    8  9 10  .      graph depends on those differences alone, and the region shifted down to
//                    bit 0 is an exact key, the same for all its translations.
//
// The board has `columns` columns and as many rows as fit, which must be at least `columns`.
template <int Words>
class BoardRules {
 public:
  using Set = Bits<Words>;
  using Symmetries = Images<Set, 8>;

  static constexpr int kMostLanes = Words <= 4 ? 8 : 2;

  static int rows_for(int columns) { return (Set::kCapacity + 1) / (columns + 1); }

  BoardRules(BoardGame game, int columns, bool reductions)
      : game_(game),
        stride_(columns + 1),
        reductions_(reductions),
        cells_(Set::kCapacity),
        closed_(Set::kCapacity) {
    const int rows = rows_for(columns);
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        const int number = row * stride_ + column;
        all_ |= Set::of(number);
        Cell& cell = cells_[number];
        rows_[number] = row;
        closed_[number] = spread(Set::of(number));
        for (int flips = 0; flips < 4; ++flips) {
          const int down = flips & 1 ? rows - 1 - row : row;
          const int across = flips & 2 ? columns - 1 - column : column;
          cell.images[flips] = Set::of(down * stride_ + across);
          cell.images[flips + 4] = Set::of(across * stride_ + down);
        }
      }
    }
  }

  const Set& all() const { return all_; }
  int stride() const { return stride_; }

  template <typename Visit>
  void for_each_option(const Set& cells, Visit&& visit) const {
    if (game_ != BoardGame::cram) {
      return cells.for_each([&](int cell) { visit(Move(cell, cell), cells & ~closed_[cell]); });
    }
    for (const int step : {1, stride_}) {
      (cells & cells >> step).for_each([&](int cell) {
        visit(Move(cell, cell + step),
              cells ^ cells_[cell].images[0] ^ cells_[cell + step].images[0]);
      });
    }
  }

  template <int Lanes, typename Sink>
  void expand(const Set& cells, Sink& sink) const {
    Queue queue;
    int size = 0;
    for_each_option(cells, [&](Move move, const Set& option) {
      queue.moves[size] = move;
      queue.put(size++, option);
    });
    separate<Lanes>(queue, size, sink);
  }

  template <typename Sink>
  void split(const Set& cells, Sink& sink) const {
    Queue queue;
    queue.moves[0] = {};
    queue.put(0, cells);
    separate<2>(queue, 1, sink);
  }

  // O(cells). A transposed image is used only if it fits between two empty columns.
  template <int Lanes>
  void symmetries(const Set& region, Symmetries& images) const {
    images.count = images.likely = 1;
    images.keys[0] = region.lowered();
    images.mirrored = false;
    images.by_mirroring = {};
    if (!reductions_) return;
    using Vector = typename WordVector<Lanes>::Type;
    constexpr int kVectors = 8 * Words / Lanes;
    Vector sum[kVectors] = {};
    region.for_each([&](int cell) {
      for (int i = 0; i < kVectors; ++i) {
        Vector images;
        std::memcpy(&images, reinterpret_cast<const char*>(cells_[cell].images) + i * sizeof images,
                    sizeof images);
        sum[i] ^= images;
      }
    });
    std::memcpy(images.keys, sum, sizeof sum);
    const int first = region.front(), last = region.back();
    images.count = rows_[last] - rows_[first] + 1 < stride_ ? 8 : 4;
    images.likely = region.size() <= kLargestMetTransposed ? images.count : 4;
    for (Set& key : images.keys) key = key.lowered();
    images.mirrored = images.keys[0] == images.keys[3];
    if (images.mirrored) images.by_mirroring = mirror_play(region, first + last);
    if (!slides()) return;
    for (int start = 0; start < images.count; start += Lanes) {
      Bits<Words, Vector> sets;
      for (int lane = 0; lane < Lanes; ++lane) sets.set_lane(lane, images.keys[start + lane]);
      sets = slid(sets, stride_);
      for (int lane = 0; lane < Lanes; ++lane) {
        images.keys[start + lane] = sets.lane(lane).lowered();
      }
    }
  }

  std::optional<bool> shortcut(const Set&, int, std::uint64_t&) const { return std::nullopt; }

  int least_rare_value() const { return game_ == BoardGame::king ? 8 : 4; }

  // Counts of small patterns. Their weights were fitted to the node counts of random boards. On a
  // grid, three cells in a line count for much: they are what keeps a region from falling apart.
  int weight(const Set& part) const {
    const Set right = part & part >> 1, down = part & part >> stride_;
    const Set left = right << 1, up = down << stride_;
    const int cells = part.size();
    const int ends = cells - ((left & right) | (up & down) | ((left | right) & (up | down))).size();
    if (game_ == BoardGame::king) return 64 * cells + 30 * ends;
    const int edges = right.size() + down.size();
    const int lines = (left & right).size() + (up & down).size();
    const int squares = (right & right >> stride_).size();
    return 64 * cells + 20 * edges + 72 * lines - 50 * squares - 36 * ends;
  }

 private:
  static constexpr int kLargestMetTransposed = 14;  // In cells. Larger ones seldom turn up so.

  struct alignas(64) Cell {
    Set images[8];  // Itself, then flipped down, across and both; then those four transposed.
  };

  // Sets waiting to be split, stored limb by limb so that several load as one vector.
  struct Queue {
    static constexpr int kPadding = 8;
    alignas(64) Word limbs[Words][2 * Set::kCapacity + kPadding];
    Move moves[2 * Set::kCapacity];
    int options[2 * Set::kCapacity + kPadding];

    void put(int place, const Set& cells) {
      for (int i = 0; i < Words; ++i) limbs[i][place] = cells.limbs[i];
    }
  };

  // The cells with their neighbours, and perhaps some bits of the empty column.
  template <typename Sets>
  Sets spread(const Sets& cells) const {
    const Sets wide = cells | cells << 1 | cells >> 1;
    const Sets& tall = game_ == BoardGame::king ? wide : cells;
    return wide | tall << stride_ | tall >> stride_;
  }

  bool slides() const { return game_ == BoardGame::king && reductions_; }

  // An equivalent position, less some lone moves, each of which leaves a bit in `ones`.
  template <typename Sets>
  Sets reduced(const Sets& cells, Sets& ones) const {
    ones = {};
    if (game_ == BoardGame::cram) {
      return reductions_ ? without_spare_cells(cells, ones, stride_)
                         : cells & orthogonal(cells, stride_);
    }
    if (!reductions_) return cells;
    if (game_ == BoardGame::grid) {
      ones = cells & ~orthogonal(cells, stride_);
      return cells ^ ones;
    }
    const Sets rest = without_twins(cells, stride_);
    const Sets beside = rest << 1 | rest >> 1, wide = rest | beside;
    ones = rest & ~(beside | wide << stride_ | wide >> stride_);
    return rest ^ ones;
  }

  // Reduces every set in the queue and splits it into parts, `Lanes` sets at a time. Each round
  // floods one part of each set, and queues what is left.
  template <int Lanes, typename Sink>
  void separate(Queue& queue, int size, Sink& sink) const {
    using Vector = typename WordVector<Lanes>::Type;
    using Sets = Bits<Words, Vector>;
    const auto any = [](const Sets& sets) {
      const Vector folded = sets.folded();
      Word all = 0;
      for (int lane = 0; lane < Lanes; ++lane) all |= folded[lane];
      return all != 0;
    };

    for (bool first_round = true; size > 0; first_round = false) {
      for (int lane = 0; lane < Lanes; ++lane) queue.put(size + lane, Set{});
      sink.reserve(first_round ? size : 0, size);
      int waiting = 0;
      for (int start = 0; start < size; start += Lanes) {
        Sets cells, ones{};
        for (int i = 0; i < Words; ++i) {
          std::memcpy(&cells.limbs[i], queue.limbs[i] + start, sizeof(Vector));
        }
        if (first_round) cells = reduced(cells, ones);
        Sets part = spread(spread(cells.least()) & cells) & cells, before;
        do {
          before = spread(spread(part) & cells) & cells;
          part = spread(before) & cells;
        } while (any(part ^ before));
        const Sets rest = cells ^ part, shape = slides() ? slid(part, stride_) : part;

        for (int lane = 0; lane < std::min(Lanes, size - start); ++lane) {
          const int option = first_round ? start + lane : queue.options[start + lane];
          if (first_round) sink.add_option(queue.moves[option], ones.lane(lane).size() & 1);
          sink.add_part(part.lane(lane), shape.lane(lane).lowered(), option);
          const Set left = rest.lane(lane);
          queue.put(waiting, left);
          queue.options[waiting] = option;
          waiting += bool(left);
        }
      }
      size = waiting;
    }
  }

  // For a region that a half turn maps to itself, cell x going to cell `ends` - x.
  //
  // If no cell is its own image or touches it, then a move and its image never collide: the second
  // player copies every move, and the value is 0. Only cells at the centre can break the rule. If
  // one move there is its own image, it leaves a position of that kind, so the value is not 0.
  Knowledge mirror_play(const Set& region, int ends) const {
    bool copying_wins = true, central_move = false;
    region.for_each([&](int cell) {
      const bool fixed = 2 * cell == ends;
      if (!closed_[cell].contains(ends - cell)) return;
      copying_wins = false;
      central_move |= fixed != (game_ == BoardGame::cram);
    });
    if (copying_wins) return Knowledge::exactly(0);
    return central_move ? Knowledge::anything_but(0) : Knowledge();
  }

  BoardGame game_;
  int stride_;
  bool reductions_;
  std::vector<Cell> cells_;
  std::vector<Set> closed_;  // Each cell with its neighbours.
  std::uint16_t rows_[Set::kCapacity] = {};
  Set all_{};
};

}  // namespace grundy::search

// What the search asks of a game. BoardRules and GraphRules both provide:
//
//   Set                            the type of a set of cells or vertices
//   kMostLanes                     the widest vectors that are worth compiling for
//   for_each_option(cells, visit)  calls visit(move, what it leaves) for the moves worth trying
//   expand(cells, sink)            splits each of those options, in that order, into parts
//   split(cells, sink)             splits the cells as they are, as the one option
//   symmetries(region, images)     the keys of all its images, and what mirror play shows
//   shortcut(region, n, nodes)     "has it value n?", where that is quicker without the table
//   least_rare_value()             from here up, few regions have a given value
//   weight(part)                   grows with the work of solving it, by about 64 for a cell
//
// A region, or part, is a connected set with a move in it. Equal keys mean isomorphic games.
// Moves commute, and a move in a part of a position is the same move in that position.
//
// An option is worth the XOR of a known value and of its parts. The rules tell a sink of them by
// `reserve(options, parts)`, and then up to that many calls of `add_option(move, value)` and of
// `add_part(part, key, option)`, where the key is a cheap one. An empty part counts for nothing.
#pragma once

#include "search/bits.hpp"
#include "search/knowledge.hpp"

namespace grundy::search {

// The vertex played in Node Kayles (twice), or the two ends of a domino or an arc.
struct Move {
  std::uint16_t first, second;

  std::uint32_t code() const { return std::bit_cast<std::uint32_t>(*this); }
};

template <typename Set, int Capacity>
struct Images {
  Set keys[Capacity];
  int count;
  int likely;     // This many, from the first, are likely to turn up in the same search.
  bool mirrored;  // Whether a half turn, or a like symmetry of a graph, maps the region to itself.
  Knowledge by_mirroring;

  // The key under which the search files all that it knows of the region.
  Set least() const {
    Set best = keys[0];
    for (int i = 1; i < count; ++i) {
      const Word better = -Word{keys[i] < best};
      for (int limb = 0; limb < Set::kWords; ++limb) {
        best.limbs[limb] ^= (best.limbs[limb] ^ keys[i].limbs[limb]) & better;
      }
    }
    return best;
  }

  // Calls `visit` with each key under which the search files the region's value.
  template <typename Visit>
  void for_each_filed(Visit&& visit) const {
    const Set first = least();
    visit(first);
    for (int i = 0; i < likely; ++i) {
      if (keys[i] != first) visit(keys[i]);
    }
  }
};

}  // namespace grundy::search

// Changes to a board that keep its value. Each takes one set of cells, or one set in each lane.
// board.hpp shows how the cells are numbered.
#pragma once

#include "search/bits.hpp"

namespace grundy::search {

template <typename Sets>
Sets orthogonal(const Sets& cells, int stride) {
  return cells << 1 | cells >> 1 | cells << stride | cells >> stride;
}

// Cram. A leaf is a cell with one neighbour, its host. Let x be a cell whose neighbours are all
// hosts of leaves other than x. Then x can go.
//
// Proof, by induction on size. A leaf is covered only together with its host, so x keeps the
// property after any move that does not cover it, and such moves match on the two boards. A move
// that covers x and a host strands that host's leaf, and so leaves the same game as covering
// the leaf and host on the board without x. Hence both boards have the same option values.
//
// That drops all but one leaf of each host, and the cells hemmed in by hosts. Every host keeps a
// leaf, so they can all go at once. A lone domino is worth 1: one of its cells joins `ones`.
template <typename Sets>
Sets without_spare_cells(const Sets& cells, Sets& ones, int stride) {
  const Sets left = cells & cells << 1, right = cells & cells >> 1;
  const Sets up = cells & cells << stride, down = cells & cells >> stride;
  const Sets linked = left | right | up | down;
  const Sets leaves = linked & ~((left & right) | (up & down) | ((left | right) & (up | down)));
  // Hosts, by the side on which they have a leaf.
  const Sets east = (leaves & left) >> 1, west = (leaves & right) << 1;
  const Sets south = (leaves & up) >> stride, north = (leaves & down) << stride;
  const Sets hosts = east | west | south | north;
  const Sets surplus = (west & east) >> 1 | (south & (east | west)) << stride |
                       (north & (east | west | south)) >> stride;
  const Sets hemmed_in = ~(leaves | hosts | orthogonal(cells & ~hosts, stride));
  const Sets rest = linked & ~(surplus | hemmed_in);
  // Stars have just become dominoes.
  const Sets lone_hosts = hosts & ~orthogonal(rest & (hosts | ~leaves), stride);
  const Sets dominoes = hosts & leaves;
  ones = lone_hosts | (dominoes & (east | south));
  return rest & ~(dominoes | lone_hosts | orthogonal(lone_hosts, stride));
}

// Node Kayles. Twins are neighbours with the same other neighbours. One of them can go.
//
// Proof, by induction on size. Any move removes both twins or neither, and playing one leaves
// the same as playing the other. So the options match, with or without the second twin.
//
// Each cell that has a later twin is dropped. Being twins is transitive, so one of each class
// stays. Two neighbours are twins when the cells that touch only one of them are all taken:
//
//     x . . x       x x x        x x x .
//     x a b x       . a .        x a . x
//     x . . x       . b .        x . b x
//                   x x x        . x x x
template <typename Sets>
Sets without_twins(const Sets& cells, int stride) {
  const Sets wide = cells | cells << 1 | cells >> 1;
  const Sets tall = cells | cells << stride | cells >> stride;
  const Sets clear_above = cells & ~(wide << stride), clear_below = cells & ~(wide >> stride);
  const Sets clear_left = cells & ~(tall << 1), clear_right = cells & ~(tall >> 1);
  const Sets from_below = clear_below >> stride |
                          ((clear_below & clear_right) >> (stride + 1) & clear_left) |
                          ((clear_below & clear_left) >> (stride - 1) & clear_right);
  return cells & ~((clear_right >> 1 & clear_left) | (from_below & clear_above));
}

// Kings. Many shapes have one graph, since a cell at the rim has room to move. So that they
// share a key, each cell slides right or down as long as it keeps its neighbours. It does if the
// places that it leaves behind, and those that it comes to touch, are all taken:
//
//     x . . x       x x x
//     x a . x       . a .        Cells that slide together stay as they were to each other,
//     x . . x       . . .        so all can slide at once. The result is only a key: it may
//                   x x x        reach into the empty column, or below the last row.
template <typename Sets>
Sets slid(const Sets& region, int stride) {
  constexpr int kRounds = 3;  // Five would save 4% of the nodes, and no time.
  Sets cells = region;
  for (int round = 0; round < kRounds; ++round) {
    // `tall << 1` alone would miss what lies below and left of cell 0.
    const Sets tall = cells | cells << stride | cells >> stride;
    const Sets right = cells & ~tall >> 2 & ~(tall << 1 | cells >> (stride - 1));
    cells = (cells ^ right) | right << 1;
    const Sets above = (cells | cells << 1 | cells << 2) << (stride - 1);
    const Sets ahead = (cells | cells >> 1 | cells >> 2) >> (2 * stride - 1);
    const Sets down = cells & ~cells >> stride & ~(above | ahead);
    cells = (cells ^ down) | down << stride;
  }
  return cells;
}

}  // namespace grundy::search

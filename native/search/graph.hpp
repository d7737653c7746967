// Node Kayles and Arc Kayles on the induced subgraphs of one graph.
#pragma once

#include <optional>
#include <vector>

#include "search/automorphisms.hpp"
#include "search/bits.hpp"
#include "search/dense.hpp"
#include "search/rules.hpp"

namespace grundy::search {

enum class GraphGame { node, arc };

// A position is the set of its vertices, and that set is its key.
template <int Words>
class GraphRules {
 public:
  using Set = Bits<Words>;
  static constexpr int kMostLanes = 4;
  static constexpr int kMostSymmetries = 128;
  using Symmetries = Images<Set, kMostSymmetries>;

  // `neighbours` is symmetric and has no loops.
  GraphRules(GraphGame game, std::vector<Set> neighbours, bool reductions)
      : game_(game), reductions_(reductions), neighbours_(std::move(neighbours)) {
    const int order = neighbours_.size();
    for (int vertex = 0; vertex < order; ++vertex) all_ |= Set::of(vertex);
    if (!reductions) return;
    solve_paths(order);
    // A small graph is solved sooner than its symmetries are found.
    if (order <= 20) return;
    for (Permutation& map : AutomorphismFinder<Set>::find(neighbours_, kMostSymmetries - 1)) {
      Set clashing{};
      for (int vertex = 0; vertex < order; ++vertex) {
        if (map[map[vertex]] != vertex || closed(vertex).contains(map[vertex])) {
          clashing |= Set::of(vertex);
        }
      }
      automorphisms_.push_back({std::move(map), clashing});
    }
  }

  const Set& all() const { return all_; }

  template <typename Visit>
  void for_each_option(const Set& vertices, Visit&& visit) const {
    if (game_ == GraphGame::arc) return for_each_arc(vertices, visit);
    vertices.for_each([&](int vertex) { visit(Move(vertex, vertex), vertices & ~closed(vertex)); });
  }

  template <int Lanes, typename Sink>
  void expand(const Set& vertices, Sink& sink) const {
    int option = 0;
    for_each_option(vertices, [&](Move move, const Set& rest) { add(move, rest, option++, sink); });
  }

  template <typename Sink>
  void split(const Set& vertices, Sink& sink) const {
    add({}, vertices, 0, sink);
  }

  // O(vertices * automorphisms).
  //
  // Let an automorphism swap the region's vertices in pairs that are not neighbours. Then a move
  // and its image never collide: the second player copies every move, and the value is 0. In Node
  // Kayles, if playing a fixed vertex leaves such a position, the value is not 0.
  template <int Lanes>
  void symmetries(const Set& region, Symmetries& images) const {
    images.count = images.likely = 1;
    images.keys[0] = region;
    images.mirrored = false;
    images.by_mirroring = {};
    for (const auto& [map, clashing] : automorphisms_) {
      Set image{};
      region.for_each(
          [&](int vertex) { image.limbs[map[vertex] / 64] |= Word{1} << map[vertex] % 64; });
      if (image != region) {
        images.keys[images.count] = image;
        images.likely = ++images.count;
        continue;
      }
      const Set clashes = region & clashing;
      images.mirrored |= clashes.size() <= 4;
      if (!clashes) images.by_mirroring = Knowledge::exactly(0);
      clashes.for_each([&](int vertex) {
        if (game_ == GraphGame::node && map[vertex] == vertex && !(clashes & ~closed(vertex))) {
          images.by_mirroring = images.by_mirroring | Knowledge::anything_but(0);
        }
      });
    }
  }

  std::optional<bool> shortcut(const Set& region, int value, std::uint64_t& nodes) const {
    const int order = region.size();
    // A larger value takes much of the game tree to settle, and then the table pays for itself.
    if (game_ != GraphGame::node || !reductions_ || order > 28 || value > 1) return std::nullopt;
    int degrees = 0;
    region.for_each([&](int vertex) { degrees += (neighbours_[vertex] & region).size(); });
    if (order > 10 && 5 * degrees < order * order) return std::nullopt;

    DenseGraph dense;
    std::uint8_t numbers[Set::kCapacity];
    int count = 0;
    region.for_each([&](int vertex) { numbers[vertex] = count++; });
    region.for_each([&](int vertex) {
      DenseGraph::Vertices closed = 1u << numbers[vertex];
      (neighbours_[vertex] & region).for_each([&](int other) { closed |= 1u << numbers[other]; });
      dense.closed[numbers[vertex]] = closed;
    });
    return dense.has_value(order, value, nodes);
  }

  int least_rare_value() const { return 4; }

  int weight(const Set& part) const { return 64 * part.size(); }

 private:
  struct Automorphism {
    Permutation map;
    Set clashing;  // The vertices that it does not swap with a vertex apart from them.
  };

  Set closed(int vertex) const { return neighbours_[vertex] | Set::of(vertex); }

  // If u and v have the same neighbours, each other aside, then swapping them is an automorphism.
  // So an edge at v is worth trying only if no such u comes before v, or u is its other end.
  template <typename Visit>
  void for_each_arc(const Set& region, Visit& visit) const {
    Set firsts{}, paired{};
    region.for_each([&](int vertex) {
      int twin = -1;
      if (reductions_) {
        firsts.for_each([&](int first) {
          const Set both = Set::of(vertex) | Set::of(first);
          if (!((neighbours_[vertex] ^ neighbours_[first]) & region & ~both)) twin = first;
        });
      }
      const auto add_arc = [&](int other) {
        visit(Move(other, vertex), region ^ Set::of(vertex) ^ Set::of(other));
      };
      if (twin < 0) {
        (neighbours_[vertex] & firsts).for_each(add_arc);
        firsts |= Set::of(vertex);
      } else if (neighbours_[vertex].contains(twin) && !paired.contains(twin)) {
        paired |= Set::of(twin);
        add_arc(twin);
      }
    });
  }

  template <typename Sink>
  void add(Move move, Set rest, int option, Sink& sink) const {
    int value = 0;
    while (rest) {
      const Set part = first_part(rest);
      rest ^= part;
      const int size = part.size();
      if (size == 1) {
        value ^= game_ == GraphGame::node;
      } else if (reductions_ && is_path(part)) {
        value ^= path_values_[size];
      } else {
        sink.reserve(0, 1);
        sink.add_part(part, part, option);
      }
    }
    sink.reserve(1, 0);
    sink.add_option(move, value);
  }

  Set first_part(const Set& vertices) const {
    Set part = vertices.least();
    for (Set fresh = part; fresh && part != vertices;) {
      Set reached = part;
      fresh.for_each([&](int vertex) { reached |= neighbours_[vertex]; });
      fresh = reached & vertices & ~part;
      part |= fresh;
    }
    return part;
  }

  // A connected graph is a path if no degree is over 2 and it is not a cycle.
  bool is_path(const Set& part) const {
    bool has_end = false;
    for (Set rest = part; rest; rest ^= rest.least()) {
      const int degree = (neighbours_[rest.front()] & part).size();
      if (degree > 2) return false;
      has_end |= degree == 1;
    }
    return has_end;
  }

  // Equal paths turn up all over a sparse graph under different keys, so they are solved once.
  void solve_paths(int order) {
    path_values_.assign(order + 1, 0);
    const int reach = game_ == GraphGame::node;
    for (int length = 1; length <= order; ++length) {
      Word seen = 0;  // The values of both games are periodic, and at most 9.
      for (int first = 0; first + 1 - reach < length; ++first) {
        const int before = std::max(first - reach, 0), after = std::max(length - first - 2, 0);
        seen |= Word{1} << (path_values_[before] ^ path_values_[after]);
      }
      path_values_[length] = std::countr_one(seen);
    }
  }

  GraphGame game_;
  bool reductions_;
  std::vector<Set> neighbours_;
  Set all_{};
  std::vector<Automorphism> automorphisms_;
  std::vector<int> path_values_;
};

}  // namespace grundy::search

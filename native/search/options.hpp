// The options of one position: their parts, what the table says of those, and which to try first.
#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "search/processor.hpp"
#include "search/rules.hpp"
#include "search/table.hpp"

namespace grundy::search {

// An object is reused from position to position, and then allocates nothing.
template <typename Rules>
class Options {
 public:
  using Set = typename Rules::Set;

  Options(const Rules& rules, const Table<Set>& table) : rules_(rules), table_(table) {}

  // Looks up every part of every option, before any is searched. Returns whether some option is
  // known to have this value. If none is, the others are ready for `pick`.
  bool expand(const Set& cells, int value) {
    bool found;
    at_full_speed<Rules::kMostLanes>([&](auto lanes) {
      Sink sink{*this};
      rules_.template expand<lanes>(cells, sink);
      count_ = sink.option_count, part_count_ = sink.part_count, value_ = value;
      found = look_up();
      if (!found) rank();
    });
    return found;
  }

  int count() const { return count_; }
  int open_count() const { return open_count_; }

  Move move(int option) const { return std::bit_cast<Move>(moves_[option]); }

  // Calls `visit` with each option that `expand` found to have the value.
  template <typename Visit>
  void for_each_known(Visit&& visit) const {
    for (int start = 0; start < count_; start += 64) {
      Bits<1> known{};
      for (int i = 0; i < std::min(64, count_ - start); ++i) {
        known.limbs[0] |= Word{states_[start + i] == static_cast<std::uint32_t>(value_)} << i;
      }
      known.for_each([&](int i) { visit(start + i); });
    }
  }

  // Notes that the option of this move, if there is one, does not have the value.
  void strike(Move move) {
    const std::uint32_t code = move.code(), *moves = moves_.data();
    std::uint32_t* states = states_.data();
    for (int i = 0, count = count_; i < count; ++i) states[i] |= moves[i] == code ? kStruck : 0;
  }
  bool struck(int option) const { return states_[option] & kStruck; }

  // The value of a solved option is one that the position cannot have.
  Knowledge seen() const { return Knowledge::none_of(seen_); }

  // The XOR that the unsolved parts of an option must have.
  int target(int option) const { return value_ ^ states_[option] % kUnsolved; }

  // The open options, most promising first. Call it with turns 0, 1, 2, … Most positions need only
  // the first one or two, so the rest are sorted late.
  int pick(int turn) {
    const auto rest = order_.begin() + turn, end = order_.begin() + open_count_;
    if (turn >= sorted_ && turn < 4) {
      Word best = *rest;
      for (auto other = rest; other != end; ++other) best = std::min(best, *other);
      std::iter_swap(rest, std::find(rest, end, best));
      sorted_ = turn + 1;
    } else if (turn >= sorted_) {
      std::sort(rest, end);
      sorted_ = open_count_;
    }
    return static_cast<std::uint32_t>(*rest);
  }

  const Set& hardest_part(int option) const { return parts_[lists_[option].hardest].cells; }

  bool has_easier_parts(int option) const {
    return lists_[option].weight > lists_[option].heaviest;
  }

  template <typename Visit>
  void for_each_easier_part(int option, Visit&& visit) const {
    for (int i = lists_[option].head; i >= 0; i = parts_[i].next) {
      if (i != lists_[option].hardest) visit(parts_[i].cells);
    }
  }

  // Takes `bonus(option)` off the estimated cost of each open option. Call it before `pick`.
  template <typename Bonus>
  void promote(Bonus&& bonus) {
    for (Word& rank : std::span(order_).first(open_count_)) {
      const int option = static_cast<std::uint32_t>(rank);
      rank = static_cast<Word>(std::max(static_cast<int>(rank >> 32) - bonus(option), 0)) << 32 |
             option;
    }
  }

 private:
  // An option's state is the XOR of its solved parts, plus this for each other part.
  static constexpr std::uint32_t kUnsolved = 1 << 16;
  static constexpr std::uint32_t kStruck = 1u << 31;

  struct Part {
    Set cells, key;
    typename Table<Set>::Place place;
    Knowledge known;
    int option, next;
  };

  // The unsolved parts of an option.
  struct List {
    int head = -1, hardest = -1, heaviest = 0, weight = 0;
  };

  // Fetches each part's place in the table as soon as the part is known.
  struct Sink {
    Options& options;
    int option_count = 0, part_count = 0;

    void reserve(int more_options, int more_parts) {
      if (option_count + more_options > std::ssize(options.states_) ||
          part_count + more_parts > std::ssize(options.parts_)) {
        options.enlarge(option_count + more_options, part_count + more_parts);
      }
    }
    void add_option(Move move, int value) {
      options.moves_[option_count] = move.code();
      options.states_[option_count++] = value;
    }
    void add_part(const Set& cells, const Set& key, int option) {
      Part& part = options.parts_[part_count];
      part.cells = cells, part.key = key, part.option = option;
      part.place = options.table_.fetch(key);
      part_count += bool(cells);
    }
  };

  [[gnu::noinline]] void enlarge(std::size_t options, std::size_t parts) {
    options = std::max(options, states_.size());
    moves_.resize(options), states_.resize(options), lists_.resize(options), order_.resize(options);
    parts_.resize(std::max(parts, parts_.size()));
  }

  // Folds each solved part into its option's state.
  bool look_up() {
    for (Part& part : std::span(parts_).first(part_count_)) {
      const Knowledge known = part.known = Table<Set>::find(part.key, part.place);
      const std::uint32_t solved = -std::uint32_t{known.solved()};
      std::uint32_t& state = states_[part.option];
      state = (state ^ (known.value() & solved)) + (kUnsolved & ~solved);
    }
    std::uint32_t seen = 0;
    bool found = false;
#pragma GCC unroll 1
    for (const std::uint32_t state : std::span(states_).first(count_)) {
      seen |= 1u << std::min(state, 31u);
      found |= state == static_cast<std::uint32_t>(value_);
    }
    seen_ = seen;
    return found;
  }

  // Gives each open option a rank: its estimated cost, and then its number.
  void rank() {
    std::fill_n(lists_.begin(), count_, List());
    for (int i = 0; i < part_count_; ++i) {
      Part& part = parts_[i];
      if (part.known.solved()) continue;
      List& list = lists_[part.option];
      const int weight = std::max(rules_.weight(part.cells), 1);
      part.next = std::exchange(list.head, i);
      list.hardest = weight > list.heaviest ? i : list.hardest;
      list.heaviest = std::max(list.heaviest, weight);
      list.weight += weight;
    }
    open_count_ = sorted_ = 0;
    for (int option = 0; option < count_; ++option) {
      const List& list = lists_[option];
      if (list.head < 0) continue;
      const int others = list.weight - list.heaviest;
      if (!others && parts_[list.hardest].known.refutes(target(option))) continue;
      // An option that splits is likelier to succeed, and a value from 4 up costs more to prove.
      const int cost = 64 + list.heaviest +
                       (others                ? others * 5 / 16 - 64
                        : target(option) >= 4 ? 100
                                              : 0);
      order_[open_count_++] = static_cast<Word>(cost) << 32 | option;
    }
  }

  const Rules& rules_;
  const Table<Set>& table_;
  int value_, count_, part_count_, open_count_, sorted_;
  std::uint32_t seen_;
  std::vector<Part> parts_;
  std::vector<std::uint32_t> moves_, states_;
  std::vector<List> lists_;
  std::vector<Word> order_;
};

}  // namespace grundy::search

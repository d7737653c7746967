// A table and the threads that search with it: the front of the native search.
#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <optional>
#include <span>
#include <system_error>
#include <thread>
#include <vector>

#include "search/worker.hpp"

namespace grundy::search {

struct Settings {
  int threads = 1;
  std::size_t memory = 1 << 30;           // The most that the table can ever take, in bytes.
  std::uint64_t worth_keeping = 1 << 17;  // A result that took this many nodes is a Finding.
};

// Called about twenty times a second, from the thread that entered the engine. It may use every
// method that takes no Listener. If it throws, the search stops and the table keeps what it has.
using Listener = std::function<void()>;

// Takes any subset of `rules().all()`, connected or not. Use an engine from one thread at a time.
template <typename Rules>
class Engine {
 public:
  using Set = typename Rules::Set;

  // The question whether the XOR of the values of `parts` is `target`.
  struct Child {
    std::vector<Set> parts;
    int target;
  };

  Engine(Rules rules, Settings settings)
      : rules_(std::move(rules)),
        settings_(settings),
        team_(settings.memory),
        leader_(rules_, team_, [this] { lead(); }),
        library_(rules_, team_.table) {
    team_.worth_keeping = settings.worth_keeping;
  }

  const Rules& rules() const { return rules_; }
  std::size_t bytes() const { return team_.table.bytes(); }

  // The table will not grow past this.
  void allow(std::size_t bytes) { settings_.memory = bytes; }

  int value(const Set& cells, const Listener& listener) {
    const Sum<Set> sum(rules_, cells);
    return run(listener, [&](Worker<Rules>& worker) { return total(worker, sum, 0); });
  }

  bool has_value(const Set& cells, int value, const Listener& listener) {
    const Sum<Set> sum(rules_, cells);
    if (sum.parts.empty()) return sum.value == value;
    return run(listener, [&](Worker<Rules>& worker) {
      const int target = value ^ total(worker, sum, 1);
      return !worker.interrupted() && worker.has_value(sum.parts[0], target);
    });
  }

  // A move to a position of this value. It searches only if it knows of none.
  std::optional<Move> move_to(const Set& cells, int value, const Listener& listener) {
    if (const std::optional<Move> move = lightest_known_move(cells, value)) return move;
    return run(listener, [&](Worker<Rules>& worker) { return worker.move_to(cells, value); });
  }

  // What the table and mirror play say, with no search.
  Knowledge known(const Set& cells) { return known(Sum<Set>(rules_, cells)); }

  // The cells have this value exactly when every child is false; with `options_only`, no move
  // leads to it. Most promising first, less those known to be false. If one is known to be true,
  // it is given alone, as no parts with target 0.
  std::vector<Child> children(const Set& cells, int value, bool options_only) {
    const Knowledge knowledge = known(cells);
    if (knowledge.confirms(value)) return {};
    Options<Rules> options(rules_, team_.table);
    if ((knowledge.refutes(value) && !options_only) || lightest_known_move(cells, value) ||
        options.expand(cells, value)) {
      return {{{}, 0}};
    }
    std::vector<Child> children;
    for (int turn = 0; turn < options.open_count(); ++turn) {
      const int option = options.pick(turn);
      Child child{{options.hardest_part(option)}, options.target(option)};
      options.for_each_easier_part(option, [&](const Set& part) { child.parts.push_back(part); });
      if (child.parts.size() == 1 && known(child.parts[0]).refutes(child.target)) continue;
      children.push_back(std::move(child));
    }
    const std::ptrdiff_t moves = children.size();
    for (int smaller = 0; smaller < value && !options_only; ++smaller) {
      if (!(knowledge | options.seen()).refutes(smaller)) children.push_back({{cells}, smaller});
    }
    if (value >= rules_.least_rare_value()) std::ranges::rotate(children, children.begin() + moves);
    return children;
  }

  // Takes a result from elsewhere on trust.
  void learn(const Set& cells, Knowledge knowledge, std::uint64_t nodes) {
    const Sum<Set> sum(rules_, cells);
    if (sum.parts.size() != 1) return;
    Question<Set> question = library_.look_up(sum.parts[0]);
    question.known = question.known | knowledge.plus(sum.value).costing(nodes);
    team_.filled += library_.record(question);
    grow();
  }

  // From now on, results that took this many nodes are kept for `take_entries`.
  void share_entries(std::uint64_t least_nodes) { team_.worth_sharing = least_nodes; }

  std::vector<Entry<Set>> take_entries() {
    const std::lock_guard lock(team_.findings_mutex);
    return std::exchange(team_.entries, {});
  }

  // Takes another engine's entries on trust.
  void add_entries(std::span<const Entry<Set>> entries) {
    while (!entries.empty()) {
      const std::size_t size = std::min<std::size_t>(entries.size(), 256);
      team_.filled += library_.record(entries.first(size));
      grow();
      entries = entries.subspan(size);
    }
  }

  // The nodes searched, and the costly results found, since the last call.
  std::uint64_t take_nodes() { return team_.nodes.exchange(0); }
  std::vector<Finding<Set>> take_findings() {
    const std::lock_guard lock(team_.findings_mutex);
    return std::exchange(team_.findings, {});
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr auto kPollInterval = std::chrono::milliseconds(50);
  static constexpr int kCheckpointsAlone = 16;  // Less work than this does not pay for a thread.

  // Exact if all parts but the heaviest are solved.
  Knowledge known(const Sum<Set>& sum) {
    Knowledge total = Knowledge::exactly(sum.value);
    for (auto part = sum.parts.rbegin(); part != sum.parts.rend(); ++part) {
      if (!total.solved()) return {};
      total = library_.look_up(*part).known.plus(total.value());
    }
    return total;
  }

  // Taking the lightest keeps a proof small.
  std::optional<Move> lightest_known_move(const Set& cells, int value) {
    std::optional<Move> best;
    int least = INT_MAX;
    rules_.for_each_option(cells, [&](Move move, const Set& option) {
      const Sum<Set> sum(rules_, option);
      int weight = 0;
      for (const Set& part : sum.parts) weight += rules_.weight(part);
      if (weight < least && known(sum).confirms(value)) best = move, least = weight;
    });
    return best;
  }

  // The XOR of a sum, less its first few parts.
  static int total(Worker<Rules>& worker, const Sum<Set>& sum, std::size_t skipped) {
    int total = sum.value;
    for (std::size_t i = skipped; i < sum.parts.size() && !worker.interrupted(); ++i) {
      total ^= worker.value(sum.parts[i]);
    }
    return total;
  }

  // Every thread runs the whole task, and the first to finish stops the others.
  template <typename Task>
  auto run(const Listener& listener, const Task& task) {
    listener_ = &listener;
    decltype(task(leader_)) answer{};
    std::exception_ptr failure;
    attempt_ = [&](Worker<Rules>& worker) {
      try {
        worker.reset();
        const auto result = task(worker);
        if (!team_.stopping.exchange(true)) answer = result;
      } catch (...) {
        team_.stopping = true;
        const std::lock_guard lock(team_.findings_mutex);
        if (!failure) failure = std::current_exception();
      }
      worker.publish();
    };
    team_.stopping = false;
    checkpoints_ = 0;
    next_poll_ = Clock::now() + kPollInterval;
    attempt_(leader_);
    for (std::thread& helper : helpers_) helper.join();
    helpers_.clear();
    team_.claims.reset();
    if (failure) std::rethrow_exception(failure);
    return answer;
  }

  // The leader's duties at each of its checkpoints.
  void lead() {
    if (++checkpoints_ == kCheckpointsAlone && settings_.threads > 1) start_helpers();
    grow();
    if (Clock::now() >= next_poll_) {
      (*listener_)();
      next_poll_ = Clock::now() + kPollInterval;
    }
  }

  void start_helpers() {
    team_.claims = std::make_unique<Claims>();
    try {
      while (static_cast<int>(helpers_.size()) + 1 < settings_.threads) {
        helpers_.emplace_back([this] {
          Worker<Rules> worker(rules_, team_, [this] { team_.gate.pass(); });
          const std::lock_guard searching(team_.gate);
          attempt_(worker);
        });
      }
    } catch (const std::system_error&) {
      // The system has no more threads to give. Those that started will do.
    }
  }

  // A bucket that overflows loses an entry, so the table doubles early, as long as memory lasts.
  void grow() {
    Table<Set>& table = team_.table;
    if (table.doubling()) return team_.gate.alone([&] { table.continue_doubling(); });
    const bool crowded = team_.filled >= table.slots() * 2 / 5;
    if (!crowded || table.bytes_when_doubled() > settings_.memory) return;
    try {
      if (!table.prepare_to_double()) return;
      team_.gate.alone([&] {
        table.start_doubling();
        table.continue_doubling();
      });
    } catch (const std::bad_alloc&) {
      settings_.memory = table.bytes();
    }
  }

  Rules rules_;
  Settings settings_;
  const Listener* listener_ = nullptr;
  Team<Set> team_;
  Worker<Rules> leader_;
  Library<Rules> library_;

  std::function<void(Worker<Rules>&)> attempt_;
  std::vector<std::thread> helpers_;
  long checkpoints_ = 0;
  Clock::time_point next_poll_;
};

}  // namespace grundy::search

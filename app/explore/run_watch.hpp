// What a log alone cannot tell of a run, since it takes knowing the keys or how the run was made.
#pragma once

#include "explore/plan.hpp"
#include "log/log_judge.hpp"

namespace tilescope {

class RunWatch {
 public:
  /// Whether a jump that fails at a wall counts at once, or only when jumps in the open have been seen to
  /// work.
  enum class Proof : std::uint8_t { is_needed, is_known };

  /// `jump` is the key, or empty.
  RunWatch(std::string jump, Proof proof) : jump_(std::move(jump)), proof_(proof) {}

  void begin_run(const KeyPlan& plan);
  /// Call it for every move. It is the move's own symptom, another, or null.
  std::shared_ptr<const Symptom> symptom_of(const JudgedMove& move);
  const std::string& jump() const { return jump_; }

 private:
  struct Trail {
    Vec2 end{};
    PlayedLevelRef level{};
    int moves = 0;
  };

  struct JumpCount {
    std::size_t made = 0;
    std::size_t refused = 0;
  };

  bool is_settling(const JudgedMove& move);
  bool is_jump_refused_at_wall(const JudgedMove& move);

  std::string jump_;
  Proof proof_;
  std::map<std::string, Trail> trails_;
  std::set<std::int64_t>
      presses_;  // The frames on which the jump goes down, with no more than one other key.
  std::int64_t last_frame_ = 0;
  int frames_standing_ = 0;
  bool is_at_wall_ = false;
  std::optional<std::int64_t> pressed_;  // The frame of a jump that has yet to rise.
  JumpCount in_the_open_;
  JumpCount at_walls_;
};

}  // namespace tilescope

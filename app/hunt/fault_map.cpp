#include "hunt/fault_map.hpp"

#include "analysis/experiments/probes.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

constexpr double most_samples_a_side = 1024;

void fill_block(FaultMap& faults, Cell corner, Index stride, Sample sample) {
  const Cell count = faults.lattice.count;
  for (Index row = corner.y; row < std::min(corner.y + stride, count.y); ++row)
    std::fill_n(faults.samples.data() + row * count.x + corner.x, std::min(stride, count.x - corner.x),
                sample);
}

struct FrameEnd {
  Vec2 end;
  Verdict verdict = Verdict::ok;
};

/// Plays the frame from each start. The verdicts are left out where there is a rival.
std::vector<FrameEnd> frame_ends(const FaultMapRequest& request, Stepper& stepper,
                                 const JudgeSettings& settings, const std::vector<Box>& starts,
                                 const std::stop_token& stop) {
  const Terrain level{request.map, request.solids};
  const FrameSteps wanted{request.frame, nearest_move(settings.habits, request.move), request.wanted_size};
  std::vector<FrameEnd> outcomes(starts.size());
  std::vector<std::pair<FrameEnd*, FrameSteps>> playing;
  std::vector<Query> queries;
  for (const Box& box : starts) {
    playing.emplace_back(&outcomes[queries.size()], wanted);
    queries.push_back({{box, {}}});
  }
  for (std::vector<Answer> answers; !playing.empty() && !stop.stop_requested();) {
    for (std::size_t index = 0; index < playing.size(); ++index)
      playing[index].second.take_next(level, settings.knows, queries[index]);
    answers.assign(queries.size(), {});
    stepper.step(level.map, queries, answers, nullptr, stop);
    std::size_t left = 0;
    for (std::size_t index = 0; index < playing.size() && !stop.stop_requested(); ++index) {
      const auto& [outcome, steps] = playing[index];
      const Answer& answer = answers[index];
      const Verdict verdict =
          request.rival ? Verdict::ok : rule_on(settings, *level.map, queries[index].step, answer).verdict;
      *outcome = {answer.result.at, verdict == Verdict::ok ? outcome->verdict : verdict};
      if (steps.is_done() || answer.result.crushed || is_fault(verdict)) continue;
      playing[left] = playing[index];
      queries[left++] = query_after(queries[index], answer);
    }
    playing.resize(left);
    queries.resize(left);
  }
  return outcomes;
}

}  // namespace

Lattice lattice_over(const Box& view, Vec2 size, double finest) {
  const double spacing =
      std::exp2(std::ceil(std::log2(std::max(finest, longest(view.size) / most_samples_a_side))));
  const Vec2 corner = view.at - size / 2;
  return {per_axis([&](Axis axis) { return std::floor(corner[axis] / spacing) * spacing; }), spacing,
          per_axis([&](Axis axis) { return static_cast<Index>(view.size[axis] / spacing) + 3; })};
}

FaultMapRequest fault_map_request(const Scene& scene, const Lane& lane, const Frame& frame,
                                  std::size_t number, const Box& view, double finest) {
  const Step& first = frame.first().query.step;
  // A log's solids are in its steps alone.
  // Logged solids and solid boxes are in the frame alone.
  const bool is_logged =
      !first.solids.empty() && (scene.solids->empty() || first.solids.back().id >= first_solid_box_id);
  return {.map = scene.map,
          .lane = lane,
          .rival = std::nullopt,
          .size = first.box.size,
          .move = frame.last().query.step.move,
          .lattice = lattice_over(view, first.box.size, finest),
          .solids = is_logged ? scene_solids_of(first.solids) : scene.solids,
          .frame = !is_logged && scene.solids.top_speed() > 0 ? number - 1 : 0,
          .wanted_size = first.wanted_size,
          .radius = first.box.radius};
}

Box FaultMap::area() const {
  return {lattice.first + (size - Vec2{lattice.spacing, lattice.spacing}) / 2,
          lattice.start(lattice.count) - lattice.first};
}

std::optional<Cell> FaultMap::sample_under(Vec2 point) const {
  const Vec2 steps = (point - area().at) / lattice.spacing;
  for (const Axis axis : axes) {
    if (!(steps[axis] >= 0 && steps[axis] < static_cast<double>(lattice.count[axis]))) return std::nullopt;
  }
  return Cell{static_cast<Index>(steps.x), static_cast<Index>(steps.y)};
}

std::string_view name_of(Sample sample) {
  if (const std::optional<Verdict> verdict = verdict_of(sample)) return name_of(*verdict);
  if (sample == Sample::in_wall) return "in a wall";
  return sample == Sample::lanes_agree ? "lanes agree" : "lanes disagree";
}

FaultScan::FaultScan(FaultMapRequest request, Stepper& stepper, Stepper* rival)
    : request_(std::move(request)), stepper_(stepper), rival_(rival) {
  const Cell count = request_.lattice.count;
  faults_ = {request_.lattice, request_.size,
             std::vector<Sample>(static_cast<std::size_t>(count.x * count.y))};
}

void FaultScan::scan_row(const std::stop_token& stop) {
  const Map& map = *request_.map;
  const auto settings_for = [&](const Lane& lane, Stepper& stepper) {
    stepper.measure_habits(map, request_.size, stop);
    return judge_settings_of(lane, map, declared_by(lane, stepper, {map.layout().tile, request_.size}, stop));
  };
  if (!settings_) {
    settings_ = settings_for(request_.lane, stepper_);
    if (request_.rival) rival_settings_ = settings_for(*request_.rival, *rival_);
  }
  const JudgeSettings& settings = *settings_;
  std::vector<Cell> places;
  std::vector<Box> starts;
  for (Index col = 0; col < request_.lattice.count.x; col += stride_) {
    // The pass before this one has done every other sample of every other row.
    if (has_picture_ && row_ % (2 * stride_) == 0 && col % (2 * stride_) == 0) continue;
    const Box box =
        nearest_box(settings.habits, {request_.lattice.start({col, row_}), request_.size, request_.radius});
    const std::vector<Solid> solids = before_their_moves(request_.solids.in(map, box, request_.frame));
    if (can_start(map, box, solids, settings) || is_free(map, box, solids)) {
      places.push_back({col, row_});
      starts.push_back(box);
    } else {
      fill_block(faults_, {col, row_}, stride_, Sample::in_wall);
    }
  }
  const std::vector<FrameEnd> own = frame_ends(request_, stepper_, settings, starts, stop);
  // The rival is asked for the very same move.
  rival_settings_.habits = settings.habits;
  const std::vector<FrameEnd> rivals =
      rival_ != nullptr ? frame_ends(request_, *rival_, rival_settings_, starts, stop) : own;
  const double tolerance = std::max(settings.tolerance, rival_settings_.tolerance);
  for (std::size_t index = 0; index < starts.size() && !stop.stop_requested(); ++index) {
    const Sample compared =
        differ(own[index].end, rivals[index].end, tolerance) ? Sample::lanes_disagree : Sample::lanes_agree;
    fill_block(faults_, places[index], stride_, rival_ == nullptr ? sample_of(own[index].verdict) : compared);
  }
}

bool FaultScan::scan(const TimeSlice& slice) {
  while (!faults_.complete && row_ < request_.lattice.count.y) {
    scan_row(slice.stop);
    row_ += stride_;
    if (slice.is_over()) return false;
  }
  has_picture_ = true;
  faults_.complete = stride_ == 1;
  stride_ = std::max<Index>(stride_ / 2, 1);
  row_ = 0;
  return true;
}

}  // namespace tilescope

// The examples, each with a picture of its fault.
#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"
#include "render/world_sketch.hpp"

namespace tilescope {
namespace {

struct Example {
  Scene scene;
  Frame frame;  ///< The first with a fault in any lane, or else the last.
};

Frame telling_frame(const Scene& scene) {
  std::optional<Frame> fault;
  Frame last;
  for (const Lane& lane : scene.lanes) {
    FrameStream(scene, lane, make_builtin_stepper)
        .play([&](const SceneBox&, std::size_t, const Frame& frame, const Trace&) {
          if (!fault && is_fault(frame.judgement.verdict)) fault = frame;
          last = frame;
        });
  }
  return fault.value_or(last);
}

void draw_example(const Look& look, const Box& place, const Example& example) {
  const double caption = scaled(look, 26);
  const Box picture = grown(Box{place.at, place.size - Vec2{0, caption}}, Vec2{-4, -4} * look.scale);
  draw_thumbnail(Pen(look, picture), *example.scene.map, example.frame, nullptr);
  const Pen pen(look, place);
  pen.text({place.at.x + pen.scaled(8), place.end().y - caption + pen.scaled(2)}, example.scene.name,
           small_type, look.theme->text, place.size.x - pen.scaled(12));
}

}  // namespace

void open_example_gallery(Editor& editor) {
  std::vector<Example> examples;
  for (const Scene& scene : example_scenes()) examples.push_back({scene, telling_frame(scene)});
  const auto draw = [all = std::move(examples)](Editor& on) {
    const Example* clicked = nullptr;
    draw_card_grid(on.look, {206, 140}, all.size(), [&](std::size_t index, const Box& place) {
      if (card(on.look, all[index].scene.name.c_str(), place)) clicked = &all[index];
      tooltip(all[index].scene.note);
      draw_example(on.look, place, all[index]);
    });
    if (clicked != nullptr) open_example(on, clicked->scene);
    return !dialog_buttons(on.look, {"Close"}, Enter::does_nothing) && clicked == nullptr;
  };
  editor.dialogs.push_front({"Examples", draw, 1110});
}

}  // namespace tilescope

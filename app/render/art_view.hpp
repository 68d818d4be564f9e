// Ways of showing a level's art and its collision.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tilescope {

enum class ArtView : std::uint8_t { both, art, collision, differences };

struct ArtViewInfo {
  ArtView value;
  std::string_view key;
  std::string_view title;
};

inline constexpr std::array art_view_infos{ArtViewInfo{ArtView::both, "both", "Collision over art"},
                                           ArtViewInfo{ArtView::art, "art", "Art alone"},
                                           ArtViewInfo{ArtView::collision, "collision", "Collision alone"},
                                           ArtViewInfo{ArtView::differences, "differences", "Differences"}};

}  // namespace tilescope

// Where the polygons of a log's map come from, as a kit says.
#pragma once

#include "levels/origins.hpp"
#include "log/log_entry.hpp"

namespace tilescope {

/// Reads the keys `origin`, `cells` and `one_way_margin` of a polygon whose places have been read.
void read_origin(const Json& entry, LoggedPolygon& polygon);
/// Null if none of them has an origin.
OriginsRef origins_of(const std::vector<LoggedPolygon>& polygons, const RecordedLevel& logged);

}  // namespace tilescope

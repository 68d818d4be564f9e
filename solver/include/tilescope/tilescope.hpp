// The whole library.
#pragma once

#include "tilescope/audit.hpp"
#include "tilescope/faces.hpp"
#include "tilescope/free_space.hpp"
#include "tilescope/habits.hpp"
#include "tilescope/judge.hpp"
#include "tilescope/limits.hpp"
#include "tilescope/map.hpp"
#include "tilescope/obstacles.hpp"
#include "tilescope/ray.hpp"
#include "tilescope/shape.hpp"
#include "tilescope/solid.hpp"
#include "tilescope/solver.hpp"
#include "tilescope/substep.hpp"

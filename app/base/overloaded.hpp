// Makes one visitor for std::visit out of several lambdas.
#pragma once

namespace tilescope {

template <class... Functions>
struct Overloaded : Functions... {
  using Functions::operator()...;
};

template <class... Functions>
Overloaded(Functions...) -> Overloaded<Functions...>;

}  // namespace tilescope

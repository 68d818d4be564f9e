// The program in a web page, which is the editor alone.
#include "editor/browser/page_session.hpp"

int main() {
  using namespace tilescope;
  // It starts in the first frame, where long work can pause.
  run_page([session = std::shared_ptr<PageSession>()]() mutable {
    if (!session) session = std::make_shared<PageSession>(page_start());
    session->turn();
  });
}

// Lists that copies of a scene share, and that never change.
#pragma once

#include <memory>
#include <vector>

namespace tilescope {

template <class T>
class SharedList {
 public:
  SharedList(std::vector<T> items = {}) : items_(std::make_shared<const std::vector<T>>(std::move(items))) {}
  const std::vector<T>& operator*() const { return *items_; }
  const std::vector<T>* operator->() const { return items_.get(); }
  friend bool operator==(const SharedList& a, const SharedList& b) {
    return a.items_ == b.items_ || *a == *b;
  }

 private:
  std::shared_ptr<const std::vector<T>> items_;
};

}  // namespace tilescope

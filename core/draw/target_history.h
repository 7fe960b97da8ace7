#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <vector>

#include "core/draw/draw_list.h"

namespace quadshot {

/// Keeps what was last drawn into each render texture that is shown before it is drawn into.
class TargetHistory {
public:
    void watch(const Texture& target);
    /// If so, it has to see every frame.
    bool watchesAny() const { return !contents_.empty(); }

    /// Gives the list what the frames before it left, and keeps a copy of what it draws for the next.
    void advance(DrawList& list);

private:
    std::map<const Texture*, std::size_t> places_;
    /// Each is null until its texture has been drawn into.
    std::vector<std::shared_ptr<const DrawList>> contents_;
};

}  // namespace quadshot

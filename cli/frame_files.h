#pragma once

#include <deque>
#include <future>

#include "core/base/source.h"
#include "core/image/image.h"

namespace quadshot::cli {

/// Writes frames as PNG in order, each while the next is being drawn.
class FrameFiles {
public:
    /// `pattern` is "-", a file, or a name with one %d or %04d for the frame's number.
    FrameFiles(std::string pattern, std::size_t frameCount);

    Path pathOf(int frame) const;
    /// An image that is the same object as the last is not encoded again.
    void add(int frame, const std::shared_ptr<const Image>& image);
    void finish() { writeUntil(0); }

private:
    void writeUntil(std::size_t left);

    std::string before_;
    /// Absent if there is no number.
    std::optional<std::string> after_;
    int digits_ = 0;
    std::shared_ptr<const Image> last_;
    std::shared_future<std::string> lastPng_;
    std::deque<std::pair<int, std::shared_future<std::string>>> pending_;
};

}  // namespace quadshot::cli

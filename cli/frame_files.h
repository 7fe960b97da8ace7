#pragma once

#include <deque>
#include <future>

#include "core/base/source.h"
#include "core/image/image.h"
#include "core/image/webp_writer.h"
#include "core/scene/budget.h"

namespace quadshot::cli {

/// Writes frames in order, each while the next is being drawn. They are PNG unless the name ends in ".webp".
class FrameFiles {
public:
    /// `pattern` is "-", a file, or a name with one %d or %04d for the frame's number.
    FrameFiles(std::string pattern, const FrameNumbers& frames, Size size, double fps);

    bool hasFilePerFrame() const { return after_.has_value(); }
    Path pathOf(int frame) const;
    /// The file of an image that is the same object as the last is not encoded again.
    void add(int frame, const std::shared_ptr<const Image>& image);
    void finish();

private:
    void writeUntil(std::size_t left);

    std::string before_;
    /// It is absent if the pattern has no number.
    std::optional<std::string> after_;
    int digits_ = 0;
    bool isWebp_;
    int firstFrame_;
    double fps_;
    /// It is there if all frames go into one file.
    std::optional<WebpWriter> animation_;
    /// It uses the animation, so it must be destroyed first.
    std::future<void> animating_;
    std::shared_ptr<const Image> last_;
    std::shared_future<std::string> lastFile_;
    std::deque<std::pair<int, std::shared_future<std::string>>> pending_;
};

}  // namespace quadshot::cli

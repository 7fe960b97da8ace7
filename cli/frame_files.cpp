#include "cli/frame_files.h"

#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/image/encode.h"
#include "core/platform/background.h"
#include "core/platform/output_file.h"
#include "core/platform/terminal.h"

namespace quadshot::cli {

FrameFiles::FrameFiles(std::string pattern, const FrameNumbers& frames, Size size, double fps)
    : before_(std::move(pattern)), isWebp_(lowerCase(before_).ends_with(".webp")), firstFrame_(frames[0]), fps_(fps) {
    for (std::size_t start = before_.find('%'); start != std::string::npos; start = before_.find('%', start + 1)) {
        const std::size_t end = before_.find_first_not_of("0123456789", start + 1);
        constexpr std::size_t longestPrefix = std::string_view("%04").size();
        if (end == std::string::npos || before_[end] != 'd' || end - start > longestPrefix) continue;
        digits_ = parseInteger(before_.substr(start + 1, end - start - 1)).value_or(1);
        after_ = before_.substr(end + 1);
        before_.resize(start);
    }
    if (before_ == "-" && isTerminal(stdout))
        throw InputError("-o - would write a PNG to the terminal; send it to a file or a pipe");
    if (frames.size() == 1 || after_ || before_ == "-") return;
    if (!isWebp_)
        throw InputError(
            "-o needs a place for the frame's number, as in 'out/f%04d.png', a name that ends in .webp for an "
            "animation, or - to stream the frames");
    // The last frame is shown for as long as the one before it.
    const int end = frames.back() + (frames.back() - frames[frames.size() - 2]);
    animation_.emplace(size, (end - firstFrame_) / fps);
}

Path FrameFiles::pathOf(int frame) const {
    return after_ ? fmt::format("{}{:0{}}{}", before_, frame, std::max(digits_, 1), *after_) : before_;
}

void FrameFiles::add(int frame, const std::shared_ptr<const Image>& image) {
    const bool isNew = std::exchange(last_, image) != image;
    if (animation_) {
        if (animating_.valid()) animating_.get();
        const double start = (frame - firstFrame_) / fps_;
        animating_ = inBackground([&animation = *animation_, image, start] { animation.add(*image, start); });
        return;
    }
    constexpr std::size_t maxInFlight = 2;
    if (isNew) lastFile_ = inBackground([image, encode = isWebp_ ? encodeWebp : encodePng] { return encode(*image); });
    pending_.emplace_back(frame, lastFile_);
    writeUntil(maxInFlight);
}

void FrameFiles::finish() {
    writeUntil(0);
    if (!animation_) return;
    animating_.get();
    writeFileAtomically(before_, animation_->finish());
}

void FrameFiles::writeUntil(std::size_t left) {
    for (; pending_.size() > left; pending_.pop_front())
        writeFileAtomically(pathOf(pending_.front().first), pending_.front().second.get());
}

}  // namespace quadshot::cli

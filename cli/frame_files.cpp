#include "cli/frame_files.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/image/encode.h"
#include "core/platform/background.h"
#include "core/platform/output_file.h"
#include "core/platform/terminal.h"

namespace quadshot::cli {

FrameFiles::FrameFiles(std::string pattern, std::size_t frameCount) : before_(std::move(pattern)) {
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
    if (frameCount > 1 && !after_ && before_ != "-")
        throw InputError("-o needs a place for the frame's number, as in 'out/f%04d.png', or - to stream the frames");
}

Path FrameFiles::pathOf(int frame) const {
    return after_ ? fmt::format("{}{:0{}}{}", before_, frame, std::max(digits_, 1), *after_) : before_;
}

void FrameFiles::add(int frame, const std::shared_ptr<const Image>& image) {
    constexpr std::size_t maxInFlight = 2;
    if (image != last_) lastPng_ = inBackground([image] { return encodePng(*image); });
    last_ = image;
    pending_.emplace_back(frame, lastPng_);
    writeUntil(maxInFlight);
}

void FrameFiles::writeUntil(std::size_t left) {
    for (; pending_.size() > left; pending_.pop_front())
        writeFileAtomically(pathOf(pending_.front().first), pending_.front().second.get());
}

}  // namespace quadshot::cli

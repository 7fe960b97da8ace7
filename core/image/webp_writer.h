#pragma once

#include <memory>
#include <string>

#include "core/image/image.h"

struct WebPAnimEncoder;

namespace quadshot {

/// Makes a lossless WebP file that plays in a loop. It keeps only the encoded frames.
/// If there is one frame, or all are the same, the file is a still picture.
class WebpWriter {
public:
    /// Throws an InputError if the format cannot hold that size, or play for that long.
    WebpWriter(Size size, double seconds);

    /// The first frame starts at 0, and each is shown until the next starts.
    /// Browsers slow down a frame of 10 ms or less, so one that follows its predecessor that soon is left out.
    void add(const Image& image, double startSeconds);
    std::string finish();

private:
    std::unique_ptr<WebPAnimEncoder, void (*)(WebPAnimEncoder*)> encoder_;
    int endMilliseconds_ = 0;
    int nextMilliseconds_ = 0;
};

/// Makes a lossless still picture.
std::string encodeWebp(const Image& image);

}  // namespace quadshot

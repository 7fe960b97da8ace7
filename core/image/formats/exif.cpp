#include "core/image/formats/exif.h"

#include <algorithm>

#include "core/image/formats/format.h"

namespace quadshot::formats {

Orientation exifOrientation(std::string_view block) {
    constexpr std::size_t headerBytes = 8;
    constexpr std::size_t entryBytes = 12;
    constexpr std::uint32_t orientationTag = 0x0112;
    if (block.size() < headerBytes) return Orientation::TopLeft;
    const Numbers numbers{block, block.starts_with("MM") ? std::endian::big : std::endian::little};
    const std::size_t directory = numbers.at(4);
    if (directory > block.size() - 2) return Orientation::TopLeft;

    const std::size_t end = std::min(directory + 2 + numbers.at(directory, 2) * entryBytes, block.size());
    for (std::size_t entry = directory + 2; entry + entryBytes <= end; entry += entryBytes) {
        const std::uint32_t value = numbers.at(entry + 8, 2);
        if (numbers.at(entry, 2) == orientationTag && value >= 1 && value <= 8) return static_cast<Orientation>(value);
    }
    return Orientation::TopLeft;
}

}  // namespace quadshot::formats

#include "core/skeleton/spine/binary_source.h"

#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "core/base/limits.h"

namespace quadshot::spine {

void BinarySource::fail(const std::string& message) const {
    throw InputError({source_.file}, fmt::format("at byte {}: {}", offset_, message));
}

std::string_view BinarySource::take(std::size_t bytes) {
    if (offset_ + bytes > source_.bytes.size()) fail("the file ends too soon");
    offset_ += bytes;
    return std::string_view(source_.bytes).substr(offset_ - bytes, bytes);
}

std::uint8_t BinarySource::byte() {
    return static_cast<std::uint8_t>(take(1)[0]);
}

std::uint32_t BinarySource::fixed(std::size_t bytes) {
    std::uint32_t value = 0;
    for (const char part : take(bytes)) value = value << 8U | static_cast<std::uint8_t>(part);
    return value;
}

std::uint32_t BinarySource::integer() {
    std::uint32_t value = 0;
    for (unsigned shift = 0; shift < 32; shift += 7) {
        const std::uint32_t part = byte();
        value |= (part & 0x7FU) << shift;
        if (part < 0x80) break;
    }
    return value;
}

std::size_t BinarySource::count() {
    const std::size_t length = integer();
    if (length > source_.bytes.size() - offset_)
        fail(fmt::format("a list of {} items is longer than the rest of the file", length));
    return length;
}

Index BinarySource::index(std::size_t size, std::string_view what) {
    const Index read = integer();
    if (read >= size) fail(fmt::format("there is no {} number {}", what, read));
    return read;
}

std::vector<Index> BinarySource::indices(std::size_t size, std::string_view what) {
    std::vector<Index> read(count());
    for (Index& each : read) each = index(size, what);
    return read;
}

float BinarySource::number() {
    const auto value = std::bit_cast<float>(fixed(4));
    return std::isfinite(value) ? value : 0;
}

Point BinarySource::pair() {
    return Point{number(), number()};
}

Rgba BinarySource::color() {
    return Rgba{byte(), byte(), byte(), byte()} / 255.0;
}

Rgb BinarySource::darkColor() {
    const Rgba bytes = color();
    return bytes == Rgba(1) ? Rgb(0) : Rgb(bytes.y, bytes.z, bytes.w);
}

std::optional<std::string> BinarySource::optionalText() {
    const std::size_t lengthAndOne = integer();
    if (lengthAndOne == 0) return std::nullopt;
    return std::string(take(lengthAndOne - 1));
}

void BinarySource::readStringTable() {
    const std::size_t strings = count();
    limits::skeletonPictures.check(strings, {source_.file});
    for (std::size_t i = 0; i < strings; ++i) {
        strings_.push_back(text());
        // A byte of the file can stand for a copy of it.
        limits::skeletonName.check(strings_.back().size(), {source_.file});
    }
}

const std::string& BinarySource::sharedText() {
    return strings_[index(strings_.size(), "string")];
}

}  // namespace quadshot::spine

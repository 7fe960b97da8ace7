#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/skeleton/spine/skeleton_data.h"

namespace quadshot::spine {

/// Reads the values of a .skel file in turn. An error gives the offset.
class BinarySource {
public:
    explicit BinarySource(const Source& source) : source_(source) {}

    [[noreturn]] void fail(const std::string& message) const;

    std::uint8_t byte();
    bool flag() { return byte() != 0; }
    std::uint32_t fixed(std::size_t bytes);
    /// An integer takes one to five bytes.
    std::uint32_t integer();
    /// Reads the length of a list, whose items take at least a byte each.
    std::size_t count();
    /// The index must be below `size`.
    Index index(std::size_t size, std::string_view what);
    std::vector<Index> indices(std::size_t size, std::string_view what);
    float number();
    Point pair();
    Rgba color();
    /// Gives black if the slot has none.
    Rgb darkColor();
    /// Null reads as empty.
    std::string text() { return optionalText().value_or(""); }
    std::optional<std::string> optionalText();
    void readStringTable();
    const std::string& sharedText();

    template <typename Enum>
    Enum choice(Enum last, std::string_view what) {
        return static_cast<Enum>(index(static_cast<std::size_t>(last) + 1, what));
    }

private:
    std::string_view take(std::size_t bytes);

    const Source& source_;
    std::size_t offset_ = 0;
    /// The first stands for null.
    std::vector<std::string> strings_{""};
};

}  // namespace quadshot::spine

#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace quadshot {

/// Puts `text` in the place of `length` bytes.
struct Splice {
    std::size_t offset = 0;
    std::size_t length = 0;
    std::string text{};

    bool operator==(const Splice&) const = default;
};

/// A text before and after some splices. It knows which bytes stayed, so a diff needs no search.
class EditedText {
public:
    struct KeptRange {
        std::size_t before = 0;
        std::size_t after = 0;
        std::size_t length = 0;
    };

    explicit EditedText(std::string text) : before_(text), after_(std::move(text)), kept_{{0, 0, before_.size()}} {}

    /// The offsets are those of after(). Insertions at one offset keep their order. Nothing if two splices overlap.
    std::optional<EditedText> with(std::vector<Splice> splices) const;

    const std::string& before() const { return before_; }
    const std::string& after() const { return after_; }
    /// In the order of the text.
    const std::vector<KeptRange>& kept() const { return kept_; }

private:
    std::string before_;
    std::string after_;
    std::vector<KeptRange> kept_;
};

}  // namespace quadshot

#pragma once

#include <ostream>
#include <vector>

#include "core/base/json.h"
#include "core/image/image.h"

namespace quadshot::testing {

/// A case is a scene with the picture and the counts that a real engine gave for it.
struct ReferenceCase {
    std::string name;
    Path scene;
    Path picture;
    /// This is its entry in an expected.json.
    Json expected;

    bool isFromEditor() const { return expected.has("scene"); }
    /// Gives the size, lines, font size and ink that the engine gave each label, in tree order. Only some cases have
    /// them.
    Json labels() const;
    /// Says how `actual` differs from the engine's picture by more than another rasteriser would. The list is empty if
    /// it does not.
    std::vector<std::string> pictureFaults(const Image& actual) const;
};

inline std::ostream& operator<<(std::ostream& stream, const ReferenceCase& reference) {
    return stream << reference.name;
}

/// Gives the cases of tests/conformance and of each folder in tests/references.
std::vector<ReferenceCase> referenceCases();

}  // namespace quadshot::testing

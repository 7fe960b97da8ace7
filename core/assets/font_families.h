#pragma once

#include <array>
#include <map>

#include "core/assets/asset_store.h"
#include "core/base/fields.h"

namespace quadshot {

/// The "fonts" of quadshot.json: files that stand for installed families, so that every machine has the same.
class FontFamilies {
public:
    FontFamilies() = default;
    /// Names are relative to `folder`. Each has to be a file inside the store's root.
    FontFamilies(const Value& value, const Path& folder, const AssetStore& store);

    /// The first choice, and then those for characters that it lacks. Empty if the family is left to the system.
    std::vector<Path> filesFor(const FontRequest& request) const;

private:
    /// Regular, bold, italic, and bold italic.
    using Styles = std::array<std::vector<Path>, 4>;

    /// By name in lower case.
    std::map<std::string, Styles> families_;
};

}  // namespace quadshot

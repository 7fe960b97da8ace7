#pragma once

#include "core/check/suite.h"

namespace quadshot {

/// What each scene cost when the file was last updated.
class Baseline {
public:
    /// The statistics that may not rise.
    static constexpr std::array<std::string_view, 4> statistics{"drawCalls", "vertices", "textures", "textureBytes"};

    Baseline() = default;
    explicit Baseline(const Source& source);

    /// Null for a scene that it lacks.
    const Json* find(const std::string& key) const;
    void set(const std::string& key, Json record) { records_[key] = std::move(record); }
    /// Forgets the scenes that should be below the suite's folders and are not.
    void dropRemoved(const Suite& suite);

    std::string text() const;

private:
    std::map<std::string, Json> records_;
};

/// Gives an error to scenes that would share one entry.
void refuseSharedKeys(Suite& suite);

}  // namespace quadshot

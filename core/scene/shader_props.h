#pragma once

#include <memory>

#include "core/base/source.h"
#include "core/draw/program.h"

namespace quadshot {

/// Which program a sprite or a label is drawn with.
struct ShaderProps {
    bool grey = false;
    /// A user's own stages; null for the built-in ones.
    std::shared_ptr<const Source> vertex{};
    std::shared_ptr<const Source> fragment{};
    /// Nodes batch only if this is equal, even if they draw alike.
    std::optional<std::string> material{};

    bool isDefault() const { return !grey && !vertex && !fragment && !material; }
    Program program() const;
};

}  // namespace quadshot

#pragma once

#include <cstdint>
#include <exception>

#include "core/base/diagnostics.h"

namespace quadshot {

/// What an exception means to the user. It is the same for one scene and in a suite.
struct Failure {
    enum class Cause : std::uint8_t {
        Input,
        /// The machine, or a bug in quadshot.
        Environment,
    };

    Cause cause = Cause::Environment;
    Diagnostic diagnostic;
    /// Other errors in the same input.
    std::vector<Diagnostic> further{};

    static Failure of(const std::exception& error);
};

}  // namespace quadshot

#pragma once

#include <map>
#include <string>
#include <tuple>

#include "core/base/fields.h"

namespace quadshot::ui {

/// These are the numbers that are set over those of a renderer's material.
struct UniformValues {
    /// The key is the pass, the uniform's name and the index of the number within the uniform.
    std::map<std::tuple<int, std::string, int>, float> numbers;
};

UniformValues readUniformValues(const Value& value);
Json toJson(const UniformValues& values);

}  // namespace quadshot::ui

#pragma once

#include <span>
#include <string_view>
#include <unordered_map>

#include "core/base/fields.h"
#include "core/skeleton/spine/skeleton_builder.h"

namespace quadshot::spine {

/// Reads the values of a skeleton's JSON. What is absent has a default; what is of the wrong kind is an error.
class JsonSource {
public:
    /// Finds bones, slots and the like. The first of a name wins.
    struct Names {
        std::string_view kind;
        std::unordered_map<std::string, Index> indices{};
    };

    JsonSource(const std::string& file, Diagnostics& diagnostics)
        : builder([this] { return context_.location(position_); }), context_{file, diagnostics} {}
    JsonSource(const JsonSource&) = delete;
    JsonSource& operator=(const JsonSource&) = delete;

    /// Errors that have no value of their own are reported at this one.
    const Json& enter(const Json& json);
    double number(const Json& object, std::string_view key, double fallback = 0);
    Point pair(const Json& object, std::string_view x, std::string_view y, double fallback = 0);
    std::vector<float> numbers(const Json& object, std::string_view key);
    Index wholeNumber(double number, std::string_view key) const;
    Rgba color(const Json& object, std::string_view key, Rgba fallback = Rgba(1));
    Index find(const Names& names, const std::string& name) const;
    std::vector<Index> findAll(const Names& names, const Json& list);

    /// `names` are in the enum's order, and the first is the default.
    template <typename Enum>
    Enum choice(const Json& object, std::string_view key, std::span<const std::string_view> names) {
        return static_cast<Enum>(indexAmong(object, key, names));
    }

    SkeletonBuilder builder;
    Names bones{"bone"};
    Names slots{"slot"};
    Names skins{"skin"};
    Names ikConstraints{"IK constraint"};
    Names transformConstraints{"transform constraint"};
    Names pathConstraints{"path constraint"};

private:
    double toNumber(const Json& json, std::string_view key);
    std::size_t indexAmong(const Json& object, std::string_view key, std::span<const std::string_view> names);

    ParseContext context_;
    TextPosition position_;
};

constexpr auto inheritNames = std::to_array<std::string_view>(
    {"normal", "onlyTranslation", "noRotationOrReflection", "noScale", "noScaleOrReflection"});

/// Reads the six mixes of a transform constraint or of one of its keys, under the names of the file's version.
TransformConstraint::Settings readMixes(JsonSource& in, const Json& object);
void readJsonAnimation(JsonSource& in, const Json::Member& animation);

}  // namespace quadshot::spine

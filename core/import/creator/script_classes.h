#pragma once

#include "core/import/config.h"
#include "core/import/creator/asset_index.h"

namespace quadshot::creator {

/// Finds out which of the engine's classes a user's script extends.
class ScriptClasses {
public:
    /// With `treatsAsClasses`, a script is read as the class that it extends.
    ScriptClasses(const AssetIndex& index, const AssetStore& store, const Config& config, bool treatsAsClasses)
        : index_(index), store_(store), config_(config), treatsAsClasses_(treatsAsClasses) {}

    /// The class to read a saved component as: the one that the settings give to a script, or else its own type.
    std::string classToRead(const Json& entry);
    /// By its `extends` clause or by the fields that it saved. Empty for a plain script.
    std::string_view extendedBy(const Json& script);
    std::string nameOf(const Json& script) const { return index_.scriptName(script["__type__"].text()); }

private:
    std::string_view extendedInSource(const Path* script, int depth) const;

    const AssetIndex& index_;
    const AssetStore& store_;
    const Config& config_;
    bool treatsAsClasses_;
    std::unordered_map<std::string, std::string_view> bySource_;
};

/// What the component class in a script's source extends, as it is written there: "cc.Sprite", "Label". Empty if
/// nothing.
std::string_view findExtendsClause(std::string_view source);

}  // namespace quadshot::creator

#pragma once

#include "core/base/json.h"

namespace quadshot::creator {

/// What a class of the engine means for a frame. Names are as files spell them: "cc.Sprite", "sp.Skeleton".
enum class ClassKind : std::uint8_t {
    /// A user's.
    Script,
    /// It draws, so a node that has it is either drawn or skipped.
    Renderer,
    /// It draws nothing itself.
    Other,
    /// The engine's by its name, but not one that we know. It may draw.
    Unknown,
};

ClassKind kindOfClass(std::string_view type);
/// A Button, a Layout or the like: one that changes nodes as the scene loads.
bool isControl(std::string_view type);

/// The full name of a class that a user wrote, with or without its prefix. Empty if there is none.
std::string_view findClass(std::string_view written);
/// `; did you mean "Sprite"?`, or nothing.
std::string suggestClass(std::string_view written);

/// The class whose saved fields a script carries, "cc.RenderComponent" for a renderer that we do not know, or nothing.
std::string_view classWithFieldsOf(const Json& script);

}  // namespace quadshot::creator

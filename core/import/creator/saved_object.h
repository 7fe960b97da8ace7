#pragma once

#include <span>

#include "core/base/color.h"
#include "core/base/geometry.h"
#include "core/base/json.h"
#include "core/ui/origin.h"

namespace quadshot::creator {

/// This is a .fire, .scene or .prefab: one flat list of objects, which refer to each other as {"__id__": index}.
struct SavedFile {
    std::shared_ptr<const std::string> name;
    std::shared_ptr<const Json> entries;
    /// These are the values that another file overrides, and that file.
    std::vector<std::pair<const Json*, std::shared_ptr<const std::string>>> overrides{};

    /// Gives null if the reference leads nowhere.
    const Json& entry(const Json& reference) const {
        return entries->at(static_cast<std::size_t>(reference["__id__"].integer(-1)));
    }
    ui::FilePosition positionOf(const Json& value) const {
        const auto other = std::ranges::find(overrides, &value, [](const auto& each) { return each.first; });
        return {other != overrides.end() ? other->second : name, value.position};
    }
};

/// A field goes by "_N$name", "_name" or "name", as the version that saved it had it.
const Json& savedField(const Json& entry, std::string_view name);
float toFloat(const Json& number, float fallback = 0);
/// JavaScript's bit masks are signed.
std::uint32_t toBitMask(const Json& number, std::uint32_t fallback);
/// Reads {"x", "y"} or {"width", "height"}.
Vec2 toVec2(const Json& json, Vec2 fallback = {});
Vec3 toVec3(const Json& json, Vec3 fallback = {});
Rect toRect(const Json& json, Rect fallback);
Color toColor(const Json& json, Color fallback = white);
/// Gives the reference to the root of a scene or a prefab. Throws for any other file.
const Json& rootReferenceOf(const SavedFile& file);
bool isPrefab(const SavedFile& file);
/// Gives the message for when `next` is among the prefabs that are being filled in. It is empty if it is not.
std::string describeCycle(std::span<const SavedFile> open, const SavedFile& next);
/// Gives the id that the editor gave to a node of the file, which is empty if it gave none.
const std::string& fileIdOf(const SavedFile& file, const Json& node);

bool isNodeEntry(const Json& entry);
/// Gives the message for a reference that does not lead to a `what`.
std::string describeBroken(const Json& reference, std::string_view what);

/// Reads the fields of a saved node or component, and notes where each was. As in the engine, a field that is absent
/// or of another kind leaves its default.
class SavedObject {
public:
    SavedObject(const SavedFile& file, const Json& entry, ui::Origin& origin)
        : file_(file), entry_(entry), origin_(origin) {
        if (!origin.object.file) origin.object = file.positionOf(entry);
    }

    const Json& entry() const { return entry_; }
    const Json& operator[](std::string_view name) const { return savedField(entry_, name); }
    /// Gives the field too, and notes it as the origin of `member`, which has to be a literal.
    const Json& take(std::string_view name, std::string_view member) const { return note((*this)[name], member); }
    const Json& note(const Json& value, std::string_view member) const;
    ui::FilePosition positionOf(const Json& value) const { return file_.positionOf(value); }

    /// With no `member`, it is called as the field is.
    template <typename T>
    void read(std::string_view name, T& target, std::string_view member = {}) const {
        assign(take(name, member.empty() ? name : member), target);
    }

    /// Reads an enum that is in the order of Creator's numbers. A number past `last` is its first value.
    template <typename Enum>
    void readEnum(std::string_view name, Enum& target, Enum last, std::string_view member = {}) const {
        const int number = take(name, member.empty() ? name : member).integer(static_cast<int>(target));
        target = static_cast<Enum>(number >= 0 && number <= static_cast<int>(last) ? number : 0);
    }

private:
    static void assign(const Json& json, bool& target) { target = json.boolean(target); }
    static void assign(const Json& json, int& target) { target = json.integer(target); }
    static void assign(const Json& json, float& target) { target = toFloat(json, target); }
    static void assign(const Json& json, Vec2& target) { target = toVec2(json, target); }
    static void assign(const Json& json, Vec3& target) { target = toVec3(json, target); }
    static void assign(const Json& json, Color& target) { target = toColor(json, target); }
    static void assign(const Json& json, std::string& target);

    const SavedFile& file_;
    const Json& entry_;
    ui::Origin& origin_;
};

}  // namespace quadshot::creator

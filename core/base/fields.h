#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/color.h"
#include "core/base/error_list.h"
#include "core/base/geometry.h"
#include "core/base/json.h"

namespace quadshot {

/// For each kind of object, this holds the keys that its reader asked for. A test compares the schema with it.
using Vocabulary = std::map<std::string, std::set<std::string>>;

/// The values of one JSON file share this while it is read.
struct ParseContext {
    std::string file;
    Diagnostics& diagnostics;
    /// These are the steps to the node being read. There are none outside the tree.
    std::vector<std::string> nodePath{};
    Vocabulary* vocabulary = nullptr;
    /// With a list, reading goes on after an error. The owner of the list throws them at the end.
    ErrorList* errors = nullptr;

    SourceLocation location(TextPosition position) const;
};

template <typename T>
using Choices = std::initializer_list<std::pair<std::string_view, T>>;

/// A Value reads a JSON value as a given type. A mismatch is an InputError that names the place, the key and what was
/// expected.
class Value {
public:
    Value(const Json& json, ParseContext& context, std::string_view key)
        : json_(&json), context_(&context), key_(key) {}

    bool boolean() const;
    float number() const;
    float number(float min, float max = 1e9F) const;
    float positive() const;
    int integer(int min = -1'000'000'000, int max = 1'000'000'000) const;
    std::uint32_t bitMask() const;
    const std::string& text() const;
    Vec2 vec2() const;
    Vec3 vec3() const;
    /// Reads [x, y] with the given z, or [x, y, z].
    Vec3 vec2Or3(float z) const;
    /// Reads a number for all three axes, [x, y] or [x, y, z].
    Vec3 scale() const;
    /// Reads [width, height], of which neither may be negative.
    Vec2 extent() const;
    /// Reads [width, height] in whole pixels, within the image limits.
    Size pixelSize() const;
    Rect rect() const;
    Color color() const;
    std::vector<Value> list() const;
    template <typename Convert>
    auto listOf(Convert convert) const {
        std::vector<std::remove_cvref_t<std::invoke_result_t<Convert, Value>>> items;
        for (const Value& item : list()) items.push_back(std::invoke(convert, item));
        return items;
    }
    /// Reads a list of a fixed length; `shape` shows it in the message.
    std::vector<Value> tuple(std::size_t min, std::size_t max, std::string_view shape) const;
    /// Gives the members of an object whose keys the user chooses.
    std::vector<std::pair<std::string, Value>> entries() const;

    /// Gives the index of this string among `names`.
    std::size_t oneOf(std::span<const std::string_view> names) const;
    /// Looks this string up in a range of (name, result) pairs.
    template <typename Table>
    auto lookUp(const Table& table) const {
        std::vector<std::string_view> names;
        names.reserve(std::size(table));
        for (const auto& entry : table) names.push_back(entry.first);
        return std::data(table)[oneOf(names)].second;
    }
    template <typename T>
    T choice(Choices<T> choices) const {
        return lookUp(choices);
    }

    /// Runs `read`, and says whether it got through. Its InputError goes to the context's list, if there is one.
    template <typename Read>
    bool attempt(Read read) const {
        const std::size_t depth = context_->nodePath.size();
        try {
            read();
            return true;
        } catch (const InputError& error) {
            if (!recoverFrom(error, depth)) throw;
            return false;
        }
    }

    const Json& json() const { return *json_; }
    ParseContext& context() const { return *context_; }
    SourceLocation location() const { return context_->location(json_->position); }
    [[noreturn]] void fail(const std::string& message) const;
    [[noreturn]] void failExpecting(std::string_view expected) const;
    void warn(Warning kind, const std::string& message) const;

private:
    bool recoverFrom(const InputError& error, std::size_t nodeDepth) const;

    const Json* json_;
    ParseContext* context_;
    std::string_view key_;
};

/// This holds the keys of an object. It remembers which were asked for, so that finish() can report the rest. Null is
/// absent.
class Fields {
public:
    explicit Fields(const Value& object);

    /// Adds the keys of `defaults` that this object lacks.
    void inherit(const Value& defaults);

    std::optional<Value> find(std::string_view key);
    Value need(std::string_view key);

    /// Sets `target` to `convert(value)` if the key is there. `convert` is usually a member of Value.
    template <typename T, typename Convert>
    void read(std::string_view key, T& target, Convert convert) {
        if (const auto value = find(key)) value->attempt([&] { target = std::invoke(convert, *value); });
    }
    /// Gives the items of a list that may be absent.
    std::vector<Value> list(std::string_view key);
    bool flag(std::string_view key, bool fallback = false);
    float number(std::string_view key, float fallback, float min = -1e9F, float max = 1e9F);
    int integer(std::string_view key, int fallback, int min = -1'000'000'000, int max = 1'000'000'000);

    bool hasUnaskedKeys() const;
    /// Warns of each key that nobody asked for. `kind` says what the object is.
    void finish(std::string_view kind);

    const Value& object() const { return object_; }

private:
    Value object_;
    std::vector<const Json::Member*> members_;
    std::vector<std::string_view> asked_;
};

}  // namespace quadshot

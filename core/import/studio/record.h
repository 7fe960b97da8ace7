#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/base/color.h"
#include "core/base/geometry.h"
#include "core/base/source.h"

namespace quadshot::studio {

/// Where a value is in each of the two forms.
struct Field {
    /// In a table of a .csb.
    int id;
    /// In an element of a .csd: "Attribute" or "Element/Attribute", or for more than one value "Element".
    /// An empty element is the record's own, and "*" its first.
    std::string_view path{};
    /// Of the second number of a pair.
    std::string_view secondPath{};
};

/// A table of a .csb or an element of a .csd, so that one reader serves both. A fault is an InputError.
class Record {
public:
    Record() = default;
    Record(const Record&) = delete;
    Record& operator=(const Record&) = delete;
    virtual ~Record() = default;

    /// Whether it is from a .csd.
    virtual bool isSource() const = 0;
    /// A .csb has no lines, so there the line is 0 and the column is the offset.
    virtual SourceLocation location() const = 0;

    virtual bool flag(Field field, bool fallback) const = 0;
    virtual std::uint8_t byte(Field field, std::uint8_t fallback) const = 0;
    virtual int integer(Field field, int fallback) const = 0;
    virtual float number(Field field, float fallback) const = 0;
    virtual std::string text(Field field, std::string_view fallback) const = 0;
    /// A number in a .csb, and one of the names in a .csd. 0 if it is absent or none of them.
    virtual int choice(Field field, std::span<const std::string_view> names) const = 0;
    virtual Vec2 pair(Field field, Vec2 fallback) const = 0;
    /// Only a .csb can lack it.
    virtual std::optional<glm::ivec2> blendFactors(Field field) const = 0;
    virtual Color color(Field field, Color fallback) const = 0;
    /// The middle of a 9-slice.
    virtual Rect caps(int id) const = 0;

    /// Null if there is none.
    virtual std::unique_ptr<Record> table(Field field) const = 0;
    virtual std::vector<std::unique_ptr<Record>> tables(Field field) const = 0;
    virtual std::vector<Vec2> points(Field field) const = 0;
    /// Of the root: the sprite sheets that the engine loads before it builds the tree, in that order.
    virtual std::vector<std::string> sheets() const = 0;

    /// For a default that differs between the forms.
    template <typename T>
    T byForm(T inBinary, T inSource) const {
        return isSource() ? inSource : inBinary;
    }
};

// The source must outlive the records.

/// The root table. FlatBuffers' verifier checks each table, string and list before it is read.
std::unique_ptr<Record> openBinary(const Source& source);
/// The inner Content element.
std::unique_ptr<Record> openSource(const Source& source);

}  // namespace quadshot::studio

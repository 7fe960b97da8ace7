#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/edited_text.h"
#include "core/base/json.h"

namespace quadshot {

/// Changes values of a JSON file and leaves every other byte as it is. What it adds is laid out like its neighbours.
class JsonEditor {
public:
    /// Throws an InputError unless the file is JSON.
    explicit JsonEditor(Source source);
    JsonEditor(const JsonEditor&) = delete;
    JsonEditor& operator=(const JsonEditor&) = delete;

    /// As it was read. The methods below take its parts.
    const Json& root() const { return root_; }

    /// Replaces the value that starts there.
    void replace(TextPosition position, const Json& value);
    /// Adds the key if it is absent. If the old and the new value are both objects, each key is set in turn.
    void set(const Json& object, const std::string& key, const Json& value);
    /// Returns the index that the item will have.
    std::size_t append(const Json& array, Json item);

    /// What was asked for since the last call, as changes to the file that was read.
    std::vector<Splice> takeSplices();

private:
    std::size_t offsetOf(TextPosition position) const;
    std::string_view spellingAt(std::size_t offset) const;
    /// The white space that the offset's line starts with.
    std::string_view marginAt(std::size_t offset) const;
    std::string onOneLine(const Json& value) const;
    std::string onManyLines(const Json& value, std::string_view margin) const;
    Splice additionTo(const Json& container, const Json::Object& added) const;

    std::string text_;
    Json root_;
    /// Some positions with their offsets, so that finding one is quick even if the file is one line.
    std::vector<std::pair<TextPosition, std::size_t>> landmarks_;
    std::string_view lineEnd_;
    std::string_view indent_;
    /// What follows a colon.
    std::string_view gap_;

    std::map<std::size_t, Splice> replaced_;
    /// By the offset of their container. The items of an array have no keys.
    std::map<std::size_t, std::pair<const Json*, Json::Object>> added_;
};

}  // namespace quadshot

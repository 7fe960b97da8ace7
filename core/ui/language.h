#pragma once

#include <functional>
#include <unordered_map>

#include "core/base/fields.h"
#include "core/ui/document.h"

namespace quadshot::ui {

/// This holds the texts of one language, by key. A dot in a key and an object inside another mean the same.
class TextTable {
public:
    explicit TextTable(const Value& table) { add(0, table); }

    /// Gives null if the key has no text.
    const std::string* find(std::string_view key) const;
    /// Tells whether the table has the object that would hold the key, as it has "shop" for "shop.buy".
    bool hasGroupOf(std::string_view key) const;

private:
    struct Entry {
        std::optional<std::string> text;
        /// This maps the next part of the key to an index into `entries_`.
        std::unordered_map<std::string, std::size_t> below;
    };

    const Entry* entryOf(std::string_view key) const;
    void add(std::size_t at, const Value& value);
    std::size_t entryBelow(std::size_t at, std::string_view key);

    std::vector<Entry> entries_{1};
};

struct Language {
    /// This built-in language makes every text 40% longer.
    static constexpr std::string_view pseudo = "pseudo";
    /// This built-in language changes nothing.
    static constexpr std::string_view saved = "saved";

    std::string name;
    /// It is null for the languages that are built in.
    std::shared_ptr<const TextTable> table{};
    /// This maps a script's name to its property that holds the key of the node's text.
    std::map<std::string, std::string> textKeys{};
    /// Tells whether the table of another language has the key.
    std::function<bool(std::string_view key)> isKeyElsewhere{};
};

/// Replaces the text of each Label and RichText, and returns the nodes whose text changed.
std::vector<NodeId> translate(Document& document, const Language& language);

}  // namespace quadshot::ui

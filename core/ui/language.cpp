#include "core/ui/language.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/ui/graft.h"

namespace quadshot::ui {
namespace {

/// Makes the line longer with its own characters, so that its font has them all.
std::u32string lengthened(std::u32string_view line) {
    std::u32string filler(line);
    // These could begin a tag or an entity.
    std::erase_if(filler, [](char32_t code) { return code == '<' || code == '>' || code == '&'; });
    if (filler.find(' ') != std::u32string::npos && !filler.starts_with(' ')) filler.insert(0, 1, ' ');
    std::u32string longer(line);
    for (std::size_t i = 0; !filler.empty() && 5 * i < 2 * line.size(); ++i) longer += filler[i % filler.size()];
    return longer;
}

std::string pseudoText(std::string_view text, bool isMarkup) {
    const std::u32string characters = toCodePoints(text);
    const std::size_t lastTagEnd = isMarkup ? characters.rfind('>') : std::u32string::npos;
    std::u32string longer;
    for (std::size_t at = 0; at < characters.size();) {
        const bool mayMeetTag = lastTagEnd != std::u32string::npos && at < lastTagEnd;
        const std::size_t end = std::min(characters.find_first_of(mayMeetTag ? U"\n<" : U"\n", at), characters.size());
        const bool isTag = end < characters.size() && characters[end] == '<' && end < lastTagEnd;
        const std::size_t next = (isTag ? characters.find('>', end) : end) + 1;
        longer += lengthened(std::u32string_view(characters).substr(at, end - at)) + characters.substr(end, next - end);
        at = next;
    }
    return toUtf8(longer);
}

/// Gives null if no script of the node names a key.
const std::string* keyOf(const Node& node, const Language& language) {
    for (const Component& component : node.components) {
        const auto* script = std::get_if<Script>(&component);
        if (script == nullptr || !script->enabled) continue;
        auto property = language.textKeys.find(script->name);
        if (property == language.textKeys.end()) property = language.textKeys.find(Path(script->name).stem().string());
        if (property == language.textKeys.end()) continue;
        // A property with a setter is saved under a name with an underscore.
        for (const auto& [name, text] : script->texts) {
            if (name == property->second || name == "_" + property->second) return &text;
        }
    }
    return nullptr;
}

}  // namespace

std::size_t TextTable::entryBelow(std::size_t at, std::string_view key) {
    for (const std::string_view part : split(key, '.')) {
        at = entries_[at].below.try_emplace(std::string(part), entries_.size()).first->second;
        if (at == entries_.size()) entries_.emplace_back();
    }
    return at;
}

void TextTable::add(std::size_t at, const Value& value) {
    const Json& json = value.json();
    if (at == 0 || json.isObject()) {
        for (const auto& [key, inner] : value.entries()) add(entryBelow(at, key), inner);
    } else if (json.isArray()) {
        std::size_t index = 0;
        for (const Value& item : value.list()) {
            add(entryBelow(at, std::to_string(index)), item);
            ++index;
        }
    } else if (!json.isNull()) {
        if (entries_[at].text) value.warn(Warning::DuplicateKey, "the table has this key twice; the last text is used");
        entries_[at].text = json.isText() ? json.text() : std::string(trimmed(toText(json)));
    }
}

const TextTable::Entry* TextTable::entryOf(std::string_view key) const {
    const Entry* entry = entries_.data();
    for (const std::string_view part : split(key, '.')) {
        const auto next = entry->below.find(std::string(part));
        if (next == entry->below.end()) return nullptr;
        entry = &entries_[next->second];
    }
    return entry;
}

const std::string* TextTable::find(std::string_view key) const {
    const Entry* entry = entryOf(key);
    return entry != nullptr && entry->text ? &*entry->text : nullptr;
}

bool TextTable::hasGroupOf(std::string_view key) const {
    const std::size_t dot = key.rfind('.');
    // A sentence has dots too.
    if (dot == std::string_view::npos || key.ends_with('.') || key.find(' ') != std::string_view::npos) return false;
    const Entry* group = entryOf(key.substr(0, dot));
    return group != nullptr && !group->text;
}

std::vector<NodeId> translate(Document& document, const Language& language) {
    std::vector<NodeId> changed;
    double bytes = 0;
    for (const NodeId id : subtreeOf(document, Document::top)) {
        Node& node = document[id];
        auto* richText = node.findAny<RichText>();
        Label* label = richText != nullptr ? &richText->label : node.findAny<Label>();
        if (label == nullptr) continue;
        const std::string* key = keyOf(node, language);
        std::string text = label->text;
        if (!language.table) {
            text = pseudoText(text.empty() && key != nullptr ? *key : text, richText != nullptr);
        } else if (const std::string* found = language.table->find(key != nullptr ? *key : text)) {
            text = *found;
        } else if (key != nullptr || language.table->hasGroupOf(text) ||
                   (language.isKeyElsewhere && language.isKeyElsewhere(text))) {
            node.problems.push_back({Warning::MissingTranslation,
                                     "the language " + inQuotes(language.name) + " has no text for the key " +
                                         inQuotes(key != nullptr ? *key : text),
                                     label->origin.of("text")});
        }
        if (text == label->text) continue;
        bytes += static_cast<double>(text.size());
        if (!limits::fileBytes.allows(bytes)) limits::fileBytes.refuse(bytes, document.locationOf(id));
        label->text = std::move(text);
        changed.push_back(id);
    }
    return changed;
}

}  // namespace quadshot::ui

#include "core/base/json_editor.h"

#include <algorithm>
#include <iterator>

#include "core/base/json_token.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

std::pair<int, int> lineAndColumn(TextPosition position) {
    return {position.line, position.column};
}

/// Each line of toText(), as how deep it is indented and its text.
std::vector<std::pair<std::size_t, std::string>> indentedLinesOf(const Json& value) {
    const std::string text = toText(value);
    std::vector<std::pair<std::size_t, std::string>> lines;
    for (const std::string_view line : split(trimmed(text), '\n')) {
        const std::size_t spaces = line.find_first_not_of(' ');
        lines.emplace_back(spaces / 2, line.substr(spaces));
    }
    return lines;
}

std::string jsonSpelling(const Json& value) {
    return std::string(trimmed(toText(value)));
}

}  // namespace

JsonEditor::JsonEditor(Source source) : text_(source.bytes) {
    Diagnostics discarded;
    root_ = parseJson(std::move(source), discarded);

    const std::string_view text = text_;
    constexpr std::size_t landmarkSpacing = 1024;
    TextPosition position{1, 1};
    for (std::size_t at = text.size() - withoutByteOrderMark(text).size(); at < text.size(); at += landmarkSpacing) {
        if (startsCharacter(text[at])) landmarks_.emplace_back(position, at);
        position = positionAfter(text.substr(at, landmarkSpacing), position);
    }

    const std::size_t start = offsetOf(root_.position);
    const std::size_t firstBreak = text.find('\n', start);
    lineEnd_ = firstBreak != std::string_view::npos && text[firstBreak - 1] == '\r' ? "\r\n" : "\n";
    if (firstBreak != std::string_view::npos) indent_ = marginAt(firstBreak + 1);
    const std::size_t colon = text.find("\":", start);
    gap_ = colon == std::string_view::npos || text[colon + 2] == ' ' ? " " : "";
}

std::size_t JsonEditor::offsetOf(TextPosition position) const {
    const auto next = std::ranges::upper_bound(landmarks_, lineAndColumn(position), {},
                                               [](const auto& landmark) { return lineAndColumn(landmark.first); });
    auto [reached, at] = next == landmarks_.begin() ? *next : *std::prev(next);
    for (; at < text_.size(); ++at) {
        if (startsCharacter(text_[at]) && lineAndColumn(reached) >= lineAndColumn(position)) return at;
        reached = positionAfter({&text_[at], 1}, reached);
    }
    throw InputError("the file has changed since it was read");
}

std::string_view JsonEditor::spellingAt(std::size_t offset) const {
    std::size_t end = offset;
    for (int depth = 0; end < text_.size() && (end == offset || depth > 0); end = endOfJsonToken(text_, end)) {
        if (text_[end] == '[' || text_[end] == '{') ++depth;
        if (text_[end] == ']' || text_[end] == '}') --depth;
    }
    return std::string_view(text_).substr(offset, end - offset);
}

std::string_view JsonEditor::marginAt(std::size_t offset) const {
    const std::string_view text = text_;
    const std::string_view line = text.substr(text.substr(0, offset).rfind('\n') + 1);
    return line.substr(0, line.find_first_not_of(" \t"));
}

std::string JsonEditor::onOneLine(const Json& value) const {
    if (!value.isObject() && !value.isArray()) return jsonSpelling(value);
    std::vector<std::string> parts;
    for (const Json& item : value.items()) parts.push_back(onOneLine(item));
    for (const Json::Member& member : value.members())
        parts.push_back(jsonSpelling(member.key).append(":").append(gap_).append(onOneLine(member.value)));
    const std::string inside = joined(parts, std::string(",").append(gap_));
    return value.isArray() ? "[" + inside + "]" : "{" + inside + "}";
}

std::string JsonEditor::onManyLines(const Json& value, std::string_view margin) const {
    std::string text;
    for (const auto& [depth, line] : indentedLinesOf(value)) {
        if (!text.empty()) text.append(lineEnd_).append(margin);
        for (std::size_t level = 0; level < depth; ++level) text += indent_;
        text += line;
    }
    return text;
}

void JsonEditor::replace(TextPosition position, const Json& value) {
    const std::size_t offset = offsetOf(position);
    const std::string_view old = spellingAt(offset);
    const bool spreads = !indent_.empty() && (value.isObject() || value.isArray());
    std::string text = spreads ? onManyLines(value, marginAt(offset)) : onOneLine(value);
    const bool isSame = text == old || (value.isNumber() && parseNumber(old) == value.number());
    if (!isSame) replaced_[offset] = {offset, old.size(), std::move(text)};
}

void JsonEditor::set(const Json& object, const std::string& key, const Json& value) {
    const auto old = std::ranges::find(object.members(), key, &Json::Member::key);
    if (old == object.members().end()) {
        auto& [container, members] = added_[offsetOf(object.position)];
        container = &object;
        std::erase_if(members, [&](const Json::Member& member) { return member.key == key; });
        members.push_back({key, value});
    } else if (old->value.isObject() && value.isObject()) {
        for (const Json::Member& member : value.members()) set(old->value, member.key, member.value);
    } else {
        replace(old->value.position, value);
    }
}

std::size_t JsonEditor::append(const Json& array, Json item) {
    auto& [container, items] = added_[offsetOf(array.position)];
    container = &array;
    items.push_back({"", std::move(item)});
    return array.items().size() + items.size() - 1;
}

Splice JsonEditor::additionTo(const Json& container, const Json::Object& added) const {
    const std::size_t opening = offsetOf(container.position);
    const bool isEmpty = container.items().empty() && container.members().empty();
    Splice splice{.offset = opening + 1};
    // What stands before each new item, after its comma.
    std::string lead(gap_);
    std::string closing;
    bool spreads = !indent_.empty();
    if (isEmpty && spreads) {
        lead = std::string(lineEnd_).append(marginAt(opening)).append(indent_);
        if (spellingAt(opening).size() == 2) closing = std::string(lineEnd_).append(marginAt(opening));
    } else if (!isEmpty) {
        const Json& last = container.isArray() ? container.items().back() : container.members().back().value;
        const std::size_t value = offsetOf(last.position);
        const std::size_t item = container.isArray() ? value : offsetOf(container.members().back().keyPosition);
        const std::size_t spaceStart = text_.find_last_not_of(" \t\r\n", item - 1) + 1;
        if (spaceStart < item) lead = text_.substr(spaceStart, item - spaceStart);
        const std::string_view spelling = spellingAt(value);
        const bool lastIsOneLine = last.isObject() && container.isArray() && spelling.find('\n') == std::string::npos;
        spreads = spreads && lead.find('\n') != std::string::npos && !lastIsOneLine;
        splice.offset = value + spelling.size();
    }

    const std::string margin = lead.substr(lead.rfind('\n') + 1);
    for (const Json::Member& member : added) {
        const bool isFirst = isEmpty && splice.text.empty();
        if (!isFirst) splice.text += ',';
        if (!isFirst || spreads) splice.text += lead;
        if (container.isObject()) splice.text.append(jsonSpelling(member.key)).append(":").append(gap_);
        splice.text += spreads ? onManyLines(member.value, margin) : onOneLine(member.value);
    }
    splice.text += closing;
    return splice;
}

std::vector<Splice> JsonEditor::takeSplices() {
    std::vector<Splice> splices;
    for (auto& [offset, splice] : std::exchange(replaced_, {})) splices.push_back(std::move(splice));
    for (const auto& [offset, addition] : std::exchange(added_, {}))
        splices.push_back(additionTo(*addition.first, addition.second));
    return splices;
}

}  // namespace quadshot

#include "core/import/json/scene_likeness.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/scene/nodes/node_types.h"

namespace quadshot {
namespace {

bool isSpeltNearly(std::string_view key, std::string_view meant) {
    return key == meant || !didYouMean(key, {&meant, 1}).empty();
}

bool looksLikeNode(const Json& value) {
    if (value.has("type")) return std::ranges::count(nodeTypes(), value["type"].text(), &NodeType::first) > 0;
    return value["children"].isArray() || value["template"].isText();
}

bool looksLikeSize(const Json::Member& member) {
    const bool isPair = member.value.items().size() == 2 || split(lowerCase(member.value.text()), 'x').size() == 2;
    return isPair && isSpeltNearly(member.key, "size");
}

bool looksLikeRoot(const Json::Member& member) {
    const bool isEmpty = member.value.isObject() && member.value.members().empty();
    return looksLikeNode(member.value) || looksLikeNode(member.value.at(0)) ||
           (isEmpty && isSpeltNearly(member.key, "root"));
}

bool hasKeysOfScene(const Json& document) {
    return document["budget"].isObject() || document["golden"].isObject() || document["atlases"].isArray() ||
           document.has("clearColor");
}

}  // namespace

bool looksLikeScene(const Json& document) {
    const Json::Object& members = document.members();
    const auto root = std::ranges::find(members, "root", &Json::Member::key);
    const bool hasSize = std::ranges::any_of(members, looksLikeSize);
    if (root != members.end()) return hasSize || looksLikeRoot(*root) || hasKeysOfScene(document);
    return hasSize &&
           (std::ranges::any_of(members, looksLikeRoot) || looksLikeNode(document) || hasKeysOfScene(document));
}

}  // namespace quadshot

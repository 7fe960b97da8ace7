#include "core/analysis/draw_changes.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>

#include <fmt/format.h>

#include "core/base/text.h"

namespace quadshot {
namespace {

/// This says what two draws must have in common to be the same one.
struct Likeness {
    enum class Node : std::uint8_t { Same, SameButForIndices, Any };

    Node node;
    bool hasSameTexture;
};

/// The surest comes first. An inserted sibling renumbers those after it, a label with a new text has a new texture, and
/// a node may be renamed. None of that adds a draw.
constexpr std::array<Likeness, 5> likenesses{{{Likeness::Node::Same, true},
                                              {Likeness::Node::SameButForIndices, true},
                                              {Likeness::Node::Same, false},
                                              {Likeness::Node::SameButForIndices, false},
                                              {Likeness::Node::Any, true}}};

/// For each draw now, this gives the recorded one that it stands for, or null.
std::vector<const Json*> pairUp(const Json& record, std::span<const DrawInfo> now, std::vector<bool>& recordIsTaken) {
    std::vector<const Json*> partners(now.size());
    for (const Likeness& likeness : likenesses) {
        const auto keyOf = [&](const std::string& node, const std::string& texture) {
            return std::pair(likeness.node == Likeness::Node::Same  ? shortened(node)
                             : likeness.node == Likeness::Node::Any ? std::string()
                                                                    : withoutIndices(shortened(node)),
                             likeness.hasSameTexture ? shortened(texture) : std::string());
        };
        std::multimap<std::pair<std::string, std::string>, std::size_t> free;
        for (std::size_t i = 0; i < record.items().size(); ++i) {
            if (!recordIsTaken[i]) free.emplace(keyOf(record.at(i)["node"].text(), record.at(i)["texture"].text()), i);
        }
        if (free.empty()) break;
        for (std::size_t i = 0; i < now.size(); ++i) {
            const auto key = keyOf(now[i].nodes.front(), now[i].texture);
            const auto found = free.lower_bound(key);
            if (partners[i] != nullptr || found == free.end() || found->first != key) continue;
            partners[i] = &record.at(found->second);
            recordIsTaken[found->second] = true;
            free.erase(found);
        }
    }
    return partners;
}

}  // namespace

Json recordDraws(std::span<const DrawInfo> draws) {
    constexpr std::size_t maxDraws = 100'000;
    if (draws.size() > maxDraws) return {};
    return Json::arrayOf(draws, [](const DrawInfo& draw) {
        return Json::Object{
            {"node", shortened(draw.nodes.front())}, {"texture", shortened(draw.texture)}, {"vertices", draw.vertices}};
    });
}

std::vector<std::string> describeDrawChanges(const Json& record, std::span<const DrawInfo> now, std::size_t maxLines) {
    if (!record.isArray()) return {};
    std::vector<bool> isTaken(record.items().size());
    const std::vector<const Json*> partners = pairUp(record, now, isTaken);

    std::vector<std::string> lines;
    for (std::size_t i = 0; i < now.size(); ++i) {
        if (partners[i] == nullptr) lines.push_back(fmt::format("+ draw {}: {}", i + 1, now[i].why()));
    }
    for (std::size_t i = 0; i < isTaken.size(); ++i) {
        if (!isTaken[i]) lines.push_back(fmt::format("- draw {} was at {}", i + 1, record.at(i)["node"].text()));
    }
    for (std::size_t i = 0; i < now.size(); ++i) {
        const double before = partners[i] != nullptr ? (*partners[i])["vertices"].number() : 0;
        if (partners[i] == nullptr || before == static_cast<double>(now[i].vertices)) continue;
        lines.push_back(fmt::format("~ draw {}: {} -> {} vertices, from {} on", i + 1, before, now[i].vertices,
                                    now[i].nodes.front()));
    }
    if (lines.size() > maxLines) {
        const std::size_t more = lines.size() - maxLines;
        lines.resize(maxLines);
        lines.push_back(fmt::format("and {} more", more));
    }
    return lines;
}

std::optional<TextPosition> locateDrawChange(const Json& record, std::span<const DrawInfo> now,
                                             const LoadedScene& scene) {
    if (!record.isArray()) return std::nullopt;
    std::vector<bool> isTaken(record.items().size());
    const std::vector<const Json*> partners = pairUp(record, now, isTaken);
    auto changed = static_cast<std::size_t>(std::ranges::find(partners, nullptr) - partners.begin());
    for (std::size_t i = 0; i < now.size() && changed == now.size(); ++i) {
        if ((*partners[i])["vertices"].number() != static_cast<double>(now[i].vertices)) changed = i;
    }
    if (changed == now.size()) return std::nullopt;
    std::string unusedHint;
    const NodeId node = scene.paths().find(scene.director.frame().root, now[changed].nodes.front(), unusedHint);
    if (node == noNode) return std::nullopt;
    return scene.director.stage().tree[node].description->writtenAt;
}

}  // namespace quadshot

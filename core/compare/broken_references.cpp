#include "core/compare/broken_references.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>

#include "core/base/text.h"
#include "core/check/scene_references.h"
#include "core/ui/document.h"

namespace quadshot {
namespace {

/// The keys are the cause, and then the node's path. The cause stays the same when nodes are renamed or moved.
using BrokenReferences = std::map<std::string, std::map<std::string, Finding>>;

std::vector<ui::Problem> problemsOf(const ui::Node& node) {
    std::vector<ui::Problem> problems = node.problems;
    const auto take = [&](const auto& reference) {
        if (!reference.asset && reference.problem) problems.push_back(*reference.problem);
    };
    for (const ui::Component& component : node.components) {
        std::visit(
            [&](const auto& each) {
                if constexpr (requires { each.frame.problem; }) take(each.frame);
                if constexpr (requires { each.font.problem; }) take(each.font);
                if constexpr (requires { each.material.problem; }) take(each.material);
                if constexpr (requires { each.label.font.problem; }) take(each.label.font);
                if constexpr (requires { each.images.problem; }) take(each.images);
                if constexpr (requires { each.background.problem; }) take(each.background);
                if constexpr (requires { each.transition; }) {
                    if (each.transition != ui::Button::Transition::Sprite) return;
                    take(each.normalFrame);
                    take(each.disabledFrame);
                }
            },
            component);
    }
    return problems;
}

/// It leaves out the details that change with the working folder or with a line number.
std::string headOf(const std::string& message) {
    return message.substr(0, std::min(message.find(": "), message.find("; ")));
}

/// Gives nothing if it is another kind of problem.
std::optional<std::string> causeOfBreak(const ui::Problem& problem) {
    switch (problem.kind) {
        case Warning::Skipped:
        case Warning::MissingMaterial:
        case Warning::MissingClip: return headOf(problem.message);
        // Its message has the number of an entry, which any edit changes.
        case Warning::BrokenReference: return std::string(nameOf(problem.kind));
        default: return std::nullopt;
    }
}

BrokenReferences findBroken(const LoadedScene& scene) {
    BrokenReferences broken;
    if (const ui::Document* document = scene.document.get()) {
        document->forEachWithPath([&](NodeId id, const std::string& path) {
            for (const ui::Problem& problem : problemsOf((*document)[id])) {
                const std::optional<std::string> cause = causeOfBreak(problem);
                if (!cause) continue;
                SourceLocation location = (problem.at.file ? problem.at : (*document)[id].origin.object).location();
                location.nodePath = shortened(path);
                broken[*cause].try_emplace(location.nodePath, Finding{problem.message, location});
            }
            return true;
        });
    }
    // Only drawing finds out that a file is damaged.
    for (const SkippedNode& node : scene.skipped) {
        if (node.isBrokenAsset())
            broken[headOf(node.reason)].try_emplace(
                shortened(node.path), Finding{node.reason, {scene.description.file, node.writtenAt, node.path}});
    }
    return broken;
}

/// quadshot cannot read every valid effect, so only one that it could read before is taken to be broken.
void addUnreadableEffects(const LoadedScene& before, const LoadedScene& now, std::vector<Finding>& findings) {
    std::set<std::string> readable;
    for (const NodeId id : before.document ? before.document->activeNodes() : std::vector<NodeId>{}) {
        const auto take = [&](const auto& each) {
            if constexpr (requires { each.material.asset->effect; }) {
                if (each.material.asset && each.material.asset->effect)
                    readable.insert(each.material.asset->effect->file.string());
            }
        };
        for (const ui::Component& component : (*before.document)[id].components) std::visit(take, component);
    }
    for (const Diagnostic& warning : warningsOf(before)) readable.erase(warning.location.file);
    for (const Diagnostic& warning : warningsOf(now)) {
        if (warning.kind == Warning::CustomEffect && readable.erase(warning.location.file) > 0)
            findings.push_back({"a reference newly broke: " + warning.message, warning.location});
    }
}

}  // namespace

std::vector<Finding> findNewlyBroken(const LoadedScene* before, const LoadedScene& now) {
    BrokenReferences known = before != nullptr ? findBroken(*before) : BrokenReferences{};
    std::vector<Finding> findings;
    for (auto& [cause, nodes] : findBroken(now)) {
        const std::map<std::string, Finding>& earlier = known[cause];
        if (nodes.size() <= earlier.size()) continue;
        const std::size_t more = nodes.size() - earlier.size() - 1;
        std::erase_if(nodes, [&](const auto& node) { return earlier.contains(node.first); });
        Finding& finding = findings.emplace_back(nodes.begin()->second);
        finding.message = "a reference newly broke: " + finding.message;
        if (more == 0) continue;
        finding.details.push_back("and in " + counted(more, "more node"));
        std::vector<std::string> others;
        for (auto node = std::next(nodes.begin()); node != nodes.end(); ++node) others.push_back(node->first);
        foldUnder(finding.details.back(), std::move(others), finding.folded);
    }
    const std::vector<BrokenReference> knownOnLoad =
        before != nullptr ? findBrokenOnLoad(*before) : std::vector<BrokenReference>{};
    for (const BrokenReference& reference : findBrokenOnLoad(now)) {
        if (std::ranges::count(knownOnLoad, reference.cause, &BrokenReference::cause) == 0)
            findings.push_back({"a reference newly broke: " + reference.message, reference.location});
    }
    if (before != nullptr) addUnreadableEffects(*before, now, findings);
    return findings;
}

}  // namespace quadshot

#include "core/check/coverage.h"

#include <fmt/core.h>

#include "core/analysis/blank_frame.h"
#include "core/base/text.h"
#include "core/ui/document.h"

namespace quadshot {

void NodeCoverage::note(const SourceLocation& node, bool isDrawn) {
    const std::string key = fmt::format("{}:{}:{}", validUtf8(node.file), node.position.line, node.position.column);
    if (isDrawn) {
        drawn_.insert(key);
        notDrawn_.erase(key);
    } else if (!drawn_.contains(key)) {
        notDrawn_.try_emplace(key, node);
    }
}

void NodeCoverage::observe(const LoadedScene& scene, const FileSystem& files) {
    if (!scene.document) return;
    const ui::Document& document = *scene.document;
    const NodeTree& tree = scene.director.stage().tree;
    const std::vector<bool> isInFrame = findNodesInFrame(scene);
    std::vector<bool> isDrawn(document.size());
    for (NodeId id = 0; id < tree.size(); ++id) {
        // A part of a widget has no node of its own.
        NodeId source = tree[id].description->documentNode;
        if (source == noNode && !tree[id].description->isAttachment && tree[id].parent != noNode)
            source = tree[tree[id].parent].description->documentNode;
        if (isInFrame[id] && source != noNode)
            isDrawn[document[source].isSpawned ? document[source].parent : source] = true;
    }

    // Scenes spell the path of one prefab in different ways.
    std::map<const std::string*, std::string> names;
    document.forEachWithPath([&](NodeId id, const std::string& path) {
        const ui::Node& node = document[id];
        if (node.isSpawned || document.isSavedPiece(id)) return false;
        const ui::FilePosition& saved = node.origin.object;
        if (!saved.file || (!node.isDrawable() && !isDrawn[id])) return true;
        std::string& name = names[saved.file.get()];
        if (name.empty()) name = files.fromWorkingFolder(files.entryPath(*saved.file)).string();
        note({name, saved.position, path}, isDrawn[id]);
        return true;
    });
}

void NodeCoverage::add(const NodeCoverage& other) {
    for (const std::string& key : other.drawn_) {
        drawn_.insert(key);
        notDrawn_.erase(key);
    }
    for (const auto& [key, node] : other.notDrawn_) note(node, false);
}

std::vector<SourceLocation> NodeCoverage::notDrawn() const {
    std::vector<SourceLocation> nodes;
    nodes.reserve(notDrawn_.size());
    for (const auto& [key, node] : notDrawn_) nodes.push_back(node);
    std::ranges::sort(nodes, {}, [](const SourceLocation& node) {
        return std::tie(node.file, node.position.line, node.position.column);
    });
    return nodes;
}

std::string NodeCoverage::summary() const {
    if (drawable() == 0) return "coverage: no editor's file has a drawable node";
    return fmt::format("coverage: {} of {} ({}%)", drawn(), counted(drawable(), "drawable node"),
                       100 * drawn() / drawable());
}

Json NodeCoverage::toJson() const {
    const auto describe = [](const SourceLocation& node) {
        return Json::Object{{"file", node.file},
                            {"line", node.position.line},
                            {"column", node.position.column},
                            {"node", node.nodePath}};
    };
    return Json::Object{{"drawn", drawn()},
                        {"drawable", drawable()},
                        {"notDrawn", Json::arrayOf(notDrawn(), describe)},
                        {"drawnAt", Json::arrayOf(drawn_)}};
}

NodeCoverage NodeCoverage::fromJson(const Json& json) {
    NodeCoverage coverage;
    for (const Json& key : json["drawnAt"].items()) coverage.drawn_.insert(key.text());
    for (const Json& node : json["notDrawn"].items())
        coverage.note({node["file"].text(), {node["line"].integer(), node["column"].integer()}, node["node"].text()},
                      false);
    return coverage;
}

}  // namespace quadshot

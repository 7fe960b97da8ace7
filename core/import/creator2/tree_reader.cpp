#include "core/import/creator2/tree_reader.h"

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/draw/engines/creator2.h"
#include "core/import/creator/cycles.h"
#include "core/import/creator/last_parsed.h"
#include "core/import/creator/saved_links.h"
#include "core/import/creator2/assets.h"
#include "core/import/creator2/component_reader.h"
#include "core/import/creator2/project.h"
#include "core/ui/arrange.h"
#include "core/ui/graft.h"
#include "core/ui/tiled_map.h"

namespace quadshot::creator2 {
namespace {

using creator::SavedFile;
using creator::SavedObject;
using creator::toFloat;
using creator::toVec3;

/// Gives three numbers of "_trs", which in one version has a spare number in front.
std::optional<Vec3> fromTrs(const SavedObject& saved, std::size_t first, std::string_view member) {
    const Json& array = saved.entry()["_trs"]["array"];
    if (array.items().size() < 10) return std::nullopt;
    first += array.items().size() - 10;
    return Vec3(toFloat(saved.note(array.at(first), member)), toFloat(array.at(first + 1)),
                toFloat(array.at(first + 2)));
}

/// Reads what the stub of a synced prefab keeps for itself.
void readPlacement(ui::Node& node, const SavedObject& saved) {
    node.name = saved.take("name", "name").text();
    saved.read("active", node.active);
    node.position = fromTrs(saved, 0, "position").value_or(toVec3(saved.take("position", "position")));
    saved.read("eulerAngles", node.angles, "angles");
    if (node.angles.z == 0 && !saved.entry().has("_trs")) node.angles.z = -toFloat(saved.take("rotationX", "angles"));
}

void readAppearance(ui::Node& node, const SavedObject& saved) {
    const Json& entry = saved.entry();
    const Vec3 olderScale = entry.has("_scale")
                                ? toVec3(saved.take("scale", "scale"), Vec3(1))
                                : Vec3(toFloat(saved.take("scaleX", "scale"), 1), toFloat(entry["_scaleY"], 1), 1);
    node.scale = fromTrs(saved, 7, "scale").value_or(olderScale);
    if (!entry["_is3DNode"].boolean()) {
        node.position.z = node.angles.x = node.angles.y = 0;
        node.scale.z = 1;
    }
    node.skew = {toFloat(saved.take("skewX", "skew")), toFloat(entry["_skewY"])};
    saved.read("contentSize", node.size, "size");
    saved.read("anchorPoint", node.anchor, "anchor");
    saved.read("color", node.color);
    node.color.a = toChannel(toFloat(saved.take("opacity", "color.a"), 255));
    // The default group is no choice: such a node is in its parent's.
    const int group =
        std::clamp(std::max(saved.take("groupIndex", "cameraMask").integer(), entry["groupIndex"].integer()), 0, 31);
    if (group != 0) node.cameraMask = 1U << static_cast<unsigned>(group);
}

class TreeReader {
public:
    TreeReader(const ImportRequest& request, const Project& project, EngineFeatures features)
        : request_(request),
          document_(request.file.string(), creator2Profile),
          assets_(project.assets, request.store),
          scripts_(project.assets, request.store, request.config, request.settings().scriptsAsClasses.value_or(true)) {
        document_.features = std::move(features);
        document_.design = project.design;
        document_.isDesignGuessed = !project.hasSettingsFolder;
    }

    ui::Document read(const SavedFile& file, const Json& rootReference) && {
        const bool isPrefab = document_.isPrefab = creator::isPrefab(file);
        const Json& root = file.entry(rootReference);
        ui::Node& top = document_[ui::Document::top];
        top.origin.object = file.positionOf(root);
        top.usedAt = root.position;

        Instance instance{file, std::make_shared<std::string>(creator::uuidOf(request_.file, request_.store))};
        if (!isPrefab) instance.nodes[rootReference["__id__"].integer()] = ui::Document::top;
        readChildren(ui::Document::top, instance, isPrefab ? Json(Json::Array{rootReference}) : root["_children"], 1);
        readComponentsOf(instance);
        if (!request_.isLiveTree()) ui::buildTiledMaps(document_);
        // An EditBox shows its text before any script runs, so a state can still change its labels.
        if (!request_.isLiveTree()) ui::applyAll<ui::EditBox>(document_, ui::subtreeOf(document_, ui::Document::top));
        return std::move(document_);
    }

private:
    /// These are the nodes that were made of a file's entries. Each use of a synced prefab has its own.
    struct Instance {
        SavedFile file;
        std::shared_ptr<const std::string> uuid;
        std::unordered_map<int, NodeId> nodes{};
        /// Components refer to nodes further on, so they wait until all are made.
        std::vector<std::pair<NodeId, const Json*>> waiting{};
    };

    void readComponentsOf(const Instance& instance) {
        const std::function findNode = [&](const Json& reference) {
            const Json& holder = instance.file.entry(reference)["node"];
            const auto found = instance.nodes.find((holder.isNull() ? reference : holder)["__id__"].integer(-1));
            return found == instance.nodes.end() ? noNode : found->second;
        };
        for (const auto& [id, entry] : instance.waiting)
            readComponents(document_[id], instance.file, *entry, {assets_, scripts_, document_.features}, findNode);
    }

    void readChildren(NodeId parent, Instance& instance, const Json& references, int depth) {
        // All are named before any is filled, so that a message has the right path.
        std::vector<std::pair<NodeId, int>> added;
        for (const Json& reference : references.items()) {
            const Json& entry = instance.file.entry(reference);
            const int index = reference["__id__"].integer();
            const auto addProblem = [&](std::string message) {
                document_[parent].problems.push_back(
                    {Warning::BrokenReference, std::move(message), instance.file.positionOf(reference)});
            };
            if (!creator::isNodeEntry(entry)) {
                addProblem(creator::describeBroken(reference, "child node"));
            } else if (const auto known = instance.nodes.find(index); known != instance.nodes.end()) {
                creator::refuseCycle(document_, parent, known->second);
                addProblem(fmt::format("entry {} is listed as a child twice, and is drawn once", index));
            } else {
                const NodeId id = instance.nodes[index] = document_.addNode(parent);
                ui::Node& child = document_[id];
                child.usedAt = openPrefabs_.empty() ? entry.position : document_[parent].usedAt;
                child.identity = {instance.uuid, creator::fileIdOf(instance.file, entry)};
                readPlacement(child, SavedObject(instance.file, entry, child.origin));
                added.emplace_back(id, index);
            }
        }
        for (const auto& [id, index] : added) fill(id, instance, index, depth + 1);
    }

    void fill(NodeId id, Instance& instance, int index, int depth) {
        ui::Node& node = document_[id];
        if (!limits::treeDepth.allows(depth)) limits::treeDepth.refuse(depth, {document_.file, node.usedAt});
        const SavedFile& file = instance.file;
        const Json& entry = file.entries->at(static_cast<std::size_t>(index));
        const Json& prefabInfo = file.entry(entry["_prefab"]);
        // The root of a prefab's own file may be marked as synced too.
        const bool isStub = prefabInfo["sync"].boolean() &&
                            file.entries->at(0)["data"]["__id__"].integer(-1) != index &&
                            prefabInfo["root"]["__id__"].integer(index) == index;
        if (const auto prefab = isStub ? findPrefab(node, file, prefabInfo["asset"]) : std::nullopt)
            return fillFromPrefab(id, *prefab, prefabInfo["asset"]["__uuid__"].text(), depth);

        readAppearance(node, SavedObject(file, entry, node.origin));
        instance.waiting.emplace_back(id, &entry);
        readChildren(id, instance, entry["_children"], depth);
    }

    std::optional<SavedFile> findPrefab(ui::Node& user, const SavedFile& file, const Json& reference) {
        std::optional<ui::Problem> problem;
        auto prefab = assets_.prefab(reference["__uuid__"].text(), problem, request_.diagnostics);
        if (problem) user.problems.push_back({problem->kind, problem->message, file.positionOf(reference)});
        return prefab;
    }

    void fillFromPrefab(NodeId id, const SavedFile& prefab, const std::string& uuid, int depth) {
        if (const std::string cycle = creator::describeCycle(openPrefabs_, prefab); !cycle.empty())
            throw InputError(document_.locationOf(id), cycle);
        Instance instance{prefab, std::make_shared<std::string>(uuid)};
        const Json& root = prefab.entries->at(0)["data"];
        openPrefabs_.push_back(prefab);
        instance.nodes[root["__id__"].integer()] = id;
        fill(id, instance, root["__id__"].integer(), depth);
        openPrefabs_.pop_back();
        readComponentsOf(instance);
    }

    const ImportRequest& request_;
    ui::Document document_;
    Assets assets_;
    creator::ScriptClasses scripts_;
    /// These are the prefabs being filled in, outermost first.
    std::vector<SavedFile> openPrefabs_;
};

}  // namespace

ui::Document readTree(const ImportRequest& request) {
    const SavedFile file = creator::parseAndKeep(request);
    const Json& root = creator::rootReferenceOf(file);
    if (!request.isLiveTree()) creator::warnOfShiftedLinks(file, request.diagnostics);
    const auto project = Project::around(request.file, request.store, request.diagnostics);
    return TreeReader(request, *project, project->featuresFor(*file.entries, request.store)).read(file, root);
}

}  // namespace quadshot::creator2

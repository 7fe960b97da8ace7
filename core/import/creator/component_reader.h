#pragma once

#include <functional>

#include "core/import/creator/particle_reader.h"
#include "core/import/creator/script_classes.h"
#include "core/import/creator/shared_components.h"
#include "core/import/creator/tile_map_reader.h"
#include "core/ui/document.h"

namespace quadshot::creator {

/// This is what the components of one document are read with.
struct ComponentContext {
    AssetResolver& assets;
    ScriptClasses& scripts;
    const EngineFeatures& features;
};

/// Reads the components of one node. It takes those that Creator 2 and 3 have alike, and sees to it that nothing that
/// may draw is dropped in silence. A version adds its own.
class ComponentReader {
public:
    using FindNode = std::function<NodeId(const Json& reference)>;
    /// Reads the blend factors and the material, which each version saves in its own way.
    using ReadMaterial = void (*)(const ComponentSource& in, ui::Renderable& renderable);

    ComponentReader(ui::Node& read, const ComponentContext& context, ReadMaterial readMaterial)
        : node(read), context_(context), readMaterial_(readMaterial) {}
    ComponentReader(const ComponentReader&) = delete;
    ComponentReader& operator=(const ComponentReader&) = delete;
    virtual ~ComponentReader() = default;

    void read(const SavedFile& file, const Json& entry, const FindNode& findNode);

protected:
    /// Returns whether the version took the class.
    virtual bool readOwn(const std::string& type) = 0;
    /// Calls `addComponent`, unless the version does not let the node have a further renderer.
    virtual void addRenderer(const std::function<void()>& addComponent) { addComponent(); }

    const SavedFile& file() const { return *file_; }
    const Json& entry() const { return *entry_; }
    bool isEnabled() const { return entry()["_enabled"].boolean(true); }

    /// Adds a component for the present entry, has `readFields(source, component)` fill it in, and returns it.
    template <typename T, typename ReadFields>
    T& add(ReadFields readFields) {
        T& component = std::get<T>(node.components.emplace_back(T()));
        const SavedObject saved(file(), entry(), component.origin);
        component.enabled = saved.note(entry()["_enabled"], "enabled").boolean(true);
        readFields(ComponentSource{saved, context_.assets, *findNode_}, component);
        return component;
    }

    template <typename T>
    T& addShared() {
        return add<T>([](const ComponentSource& in, T& component) { readShared(in, component); });
    }

    void addParticles();
    /// This also reports the clips that cannot be read.
    void addAnimationWith(void (*readFields)(const ComponentSource& in, ui::Animation& animation));

    ui::Node& node;

private:
    template <typename T>
    void addWithoutFields() {
        add<T>([](const ComponentSource& /*in*/, T& /*component*/) {});
    }

    /// These return whether they took the class.
    bool readCommon(const std::string& type);
    bool readCommonRenderer(const std::string& type);
    ui::Undrawn& addUndrawn(std::string reason);
    void addProblem(Warning kind, std::string message) {
        node.problems.push_back({kind, std::move(message), file().positionOf(entry())});
    }
    /// If a build lacks the class, this also warns of it.
    bool isLeftOutOfBuild(const std::string& type);
    ui::Script& addScriptItself();
    /// If it extends a renderer, the node is also marked as not drawn.
    void addScript();
    void readOther(const std::string& type);

    const ComponentContext& context_;
    ReadMaterial readMaterial_;
    const SavedFile* file_ = nullptr;
    const Json* entry_ = nullptr;
    const FindNode* findNode_ = nullptr;
};

}  // namespace quadshot::creator

#include "core/scene/nodes/sprite3d/model_textures.h"

#include <map>
#include <optional>

#include <fmt/core.h>

#include "core/assets/optional_file.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

/// The materials of all of a model's libraries.
struct ModelLibraries {
    std::vector<ModelMaterial> materials;
    /// Of two with one name, the first.
    std::map<std::string, std::size_t> byName;
};

ModelLibraries readModelLibraries(const Model& model, const Path& file, AssetStore& store, Diagnostics& diagnostics) {
    const SourceLocation at{file.string()};
    ModelLibraries all;
    bool foundAll = true;
    for (const std::string& name : model.libraries) {
        const std::optional<Path> path = findBeside(file, name, store, at);
        if (!path) {
            diagnostics.warn(Warning::MissingMaterial, at,
                             "no file " + inQuotes(name) + ", so its materials' textures are not drawn or counted");
            foundAll = false;
            continue;
        }
        const auto library = store.read(*path, readMaterialLibrary, diagnostics);
        limits::materials.check(all.materials.size() + library->size(), at);
        for (const ModelMaterial& material : *library) {
            all.byName.try_emplace(material.name, all.materials.size());
            all.materials.push_back(material);
        }
    }
    if (model.libraries.empty() || !foundAll) return all;
    for (const std::string& name : model.materialNames) {
        if (all.byName.contains(name)) continue;
        diagnostics.warn(Warning::MissingMaterial, at,
                         "no material " + inQuotes(name) + " in the model's .mtl files; the first one is used");
    }
    return all;
}

/// Bundle3D::loadObj looks for the image from the model's folder, not from the library's.
const Texture* diffuseTexture(const ModelMaterial& material, const Path& model, SceneAssets& assets) {
    if (material.image.empty()) return nullptr;
    const SourceLocation at{model.string()};
    const auto warn = [&](std::string_view cause) {
        assets.diagnostics().warn(Warning::MissingMaterial, at,
                                  fmt::format("the texture {} of material {} is not drawn or counted: {}",
                                              inQuotes(material.image), inQuotes(material.name), cause));
        return nullptr;
    };
    const std::optional<Path> path = findBeside(model, material.image, assets.store(), at);
    if (!path) return warn("there is no such file");
    try {
        assets.store().image(*path);
    } catch (const InputError& error) {
        return warn(error.what());
    }
    return &assets.textureAt(*path);
}

}  // namespace

std::vector<const Texture*> materialTextures(const Model& model, const Path& file, SceneAssets& assets) {
    const auto libraries = assets.store().cached<ModelLibraries>(file, assets.diagnostics(), [&](Diagnostics& own) {
        return readModelLibraries(model, file, assets.store(), own);
    });
    if (libraries->materials.empty()) return std::vector<const Texture*>(model.meshes.size());

    // Sprite3D::createNode gives the first material to a mesh that has none.
    std::vector<std::size_t> indices;
    for (const std::string& name : model.materialNames)
        indices.push_back(libraries->byName.contains(name) ? libraries->byName.at(name) : 0);
    std::map<std::size_t, const Texture*> loaded;
    std::vector<const Texture*> textures;
    for (const Model::Mesh& mesh : model.meshes) {
        const std::size_t index = mesh.material ? indices[*mesh.material] : 0;
        if (!loaded.contains(index)) loaded[index] = diffuseTexture(libraries->materials[index], file, assets);
        textures.push_back(loaded[index]);
    }
    return textures;
}

}  // namespace quadshot

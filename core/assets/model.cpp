#include "core/assets/model.h"

#include <cmath>
#include <map>
#include <set>
#include <span>
#include <sstream>

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

/// Takes the statements of an OBJ file one by one, as tinyobjloader's own shapes do not show where a usemtl stood.
class ObjReader : public tinyobj::MaterialReader {
public:
    explicit ObjReader(const Source& source) : source_(source) {}

    Model read() {
        tinyobj::callback_t on;
        on.vertex_cb = [](void* reader, float x, float y, float z, float /*w*/) {
            of(reader).positions_.emplace_back(x, y, z);
        };
        on.texcoord_cb = [](void* reader, float u, float v, float /*w*/) { of(reader).uvs_.emplace_back(u, v); };
        on.index_cb = [](void* reader, tinyobj::index_t* corners, int count) {
            of(reader).addFace({corners, static_cast<std::size_t>(count)});
        };
        on.usemtl_cb = [](void* reader, const char* name, int /*id*/) { of(reader).useMaterial(trimmed(name)); };
        on.group_cb = [](void* reader, const char** /*names*/, int /*count*/) { of(reader).isMeshOpen_ = false; };
        on.object_cb = [](void* reader, const char* /*name*/) { of(reader).isMeshOpen_ = false; };
        std::istringstream stream{std::string(withoutByteOrderMark(source_.bytes))};
        tinyobj::LoadObjWithCallback(stream, on, this, this);
        if (model_.meshes.empty()) throw InputError({source_.file}, "not an OBJ model, or one with no faces");

        // Only now, as a face may come before its vertices.
        auto next = corners_.begin();
        for (Model::Mesh& mesh : model_.meshes) {
            for (Model::Corner& corner : mesh.corners) corner = lookUp(*next++);
        }
        return std::move(model_);
    }

    /// Notes an mtllib without opening it.
    bool operator()(const std::string& name, std::vector<tinyobj::material_t>* /*materials*/,
                    std::map<std::string, int>* /*ids*/, std::string* /*warning*/, std::string* /*error*/) override {
        const std::string file(trimmed(name));
        if (file.empty() || libraries_.contains(file)) return false;
        libraries_.insert(file);
        limits::materials.check(libraries_.size(), {source_.file});
        model_.libraries.push_back(file);
        return false;
    }

private:
    /// Counted from 1. A `uv` of 0 is none.
    struct CornerNumbers {
        int position = 0;
        int uv = 0;
    };

    static ObjReader& of(void* reader) { return *static_cast<ObjReader*>(reader); }

    void useMaterial(std::string_view name) {
        const auto [entry, isNew] = materials_.try_emplace(std::string(name), materials_.size());
        if (isNew) model_.materialNames.push_back(entry->first);
        material_ = entry->second;
        isMeshOpen_ = false;
    }

    /// As a fan, as the engine does.
    void addFace(std::span<const tinyobj::index_t> face) {
        if (face.size() < 3) return;
        const std::size_t count = 3 * (face.size() - 2);
        const auto total = static_cast<double>(corners_.size() + count);
        if (!limits::vertices.allows(total)) limits::vertices.refuse(total, {source_.file});
        if (!isMeshOpen_) model_.meshes.push_back({{}, material_});
        isMeshOpen_ = true;
        model_.meshes.back().corners.resize(model_.meshes.back().corners.size() + count);

        // A negative number counts back from the last vertex so far.
        const auto absolute = [](int number, std::size_t known) {
            const int last = static_cast<int>(known);
            return number < 0 && number >= -last ? last + 1 + number : number;
        };
        for (std::size_t i = 2; i < face.size(); ++i) {
            for (const tinyobj::index_t& corner : {face[0], face[i - 1], face[i]}) {
                corners_.push_back(
                    {absolute(corner.vertex_index, positions_.size()), absolute(corner.texcoord_index, uvs_.size())});
            }
        }
    }

    Model::Corner lookUp(CornerNumbers corner) const {
        if (corner.position < 1 || corner.position > std::ssize(positions_) || corner.uv < 0 ||
            corner.uv > std::ssize(uvs_)) {
            throw InputError({source_.file},
                             fmt::format("a face names a vertex that the model lacks: {}{}", corner.position,
                                         corner.uv != 0 ? fmt::format("/{}", corner.uv) : ""));
        }
        const Vec3 position = positions_[static_cast<std::size_t>(corner.position - 1)];
        const Vec2 uv = corner.uv != 0 ? uvs_[static_cast<std::size_t>(corner.uv - 1)] : Vec2(0);
        for (const float number : {position.x, position.y, position.z, uv.x, uv.y}) {
            if (!limits::magnitude.allows(std::abs(number))) limits::magnitude.refuse(std::abs(number), {source_.file});
        }
        return {position, uv};
    }

    const Source& source_;
    Model model_;
    std::vector<Vec3> positions_;
    std::vector<Vec2> uvs_;
    /// Of all the meshes, one after the other.
    std::vector<CornerNumbers> corners_;
    std::set<std::string> libraries_;
    std::map<std::string, std::size_t> materials_;
    std::optional<std::size_t> material_;
    bool isMeshOpen_ = false;
};

}  // namespace

Model readModel(const Source& source, Diagnostics& /*diagnostics*/) {
    return ObjReader(source).read();
}

std::vector<ModelMaterial> readMaterialLibrary(const Source& source, Diagnostics& /*diagnostics*/) {
    // Counted first, as tinyobjloader takes kilobytes for each.
    std::size_t count = 0;
    for (auto at = source.bytes.find("newmtl"); at != std::string::npos; at = source.bytes.find("newmtl", at + 1))
        ++count;
    limits::materials.check(count, {source.file});

    std::istringstream stream{std::string(withoutByteOrderMark(source.bytes))};
    std::map<std::string, int> ids;
    std::vector<tinyobj::material_t> parsed;
    tinyobj::LoadMtl(&ids, &parsed, &stream, nullptr, nullptr);
    std::vector<ModelMaterial> materials;
    materials.reserve(parsed.size());
    for (const tinyobj::material_t& material : parsed)
        materials.push_back({std::string(trimmed(material.name)), std::string(trimmed(material.diffuse_texname))});
    return materials;
}

}  // namespace quadshot

#include "core/import/creator2/project_writer.h"

#include "core/import/creator/json_project_writer.h"

namespace quadshot::creator2 {
namespace {

class Writer : public creator::JsonProjectWriter {
public:
    using JsonProjectWriter::JsonProjectWriter;

private:
    std::string cacheModeKey() const override { return "_N$cacheMode"; }
    int numberOf(BlendFactor factor) const override { return static_cast<int>(factor); }

    void writeOwn(std::span<const ui::Edit* const> edits) override {
        if (!edits.empty()) throw InputError("Creator 2 saves no such setting");
    }
};

}  // namespace

std::unique_ptr<ProjectWriter> makeProjectWriter(const Path& scene, AssetStore& store) {
    return std::make_unique<Writer>(scene, store);
}

}  // namespace quadshot::creator2

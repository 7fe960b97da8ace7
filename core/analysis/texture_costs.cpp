#include "core/analysis/texture_costs.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>
#include <glm/common.hpp>

namespace quadshot {
namespace {

/// Gathers the parts of one texture that are drawn from, on a grid that bounds the work for a large one.
class TexelCoverage {
public:
    explicit TexelCoverage(Size texture)
        : grid_{std::clamp(texture.width, 1, maxCells), std::clamp(texture.height, 1, maxCells)} {}

    void addAll() { boxes_.insert({0, 0, grid_.width, grid_.height}); }

    void addTrianglesOf(const Command& command) {
        std::array<Vec2, 3> corners{};
        std::size_t count = 0;
        command.forEachIndex([&](std::uint32_t index) {
            corners[count % 3] = command.vertices[index].uv;
            if (++count % 3 != 0) return;
            const Vec2 low = glm::min(glm::min(corners[0], corners[1]), corners[2]);
            const Vec2 high = glm::max(glm::max(corners[0], corners[1]), corners[2]);
            const auto [x0, x1] = cellsBetween(low.x, high.x, grid_.width);
            const auto [y0, y1] = cellsBetween(low.y, high.y, grid_.height);
            boxes_.insert({x0, y0, x1, y1});
        });
    }

    /// Each box adds one at two of its corners and takes one at the others, so a running sum counts those over a cell.
    double share() const {
        const auto columns = static_cast<std::size_t>(grid_.width);
        std::map<int, std::vector<std::pair<int, int>>> stepsByRow;
        for (const auto& [x0, y0, x1, y1] : boxes_) {
            stepsByRow[y0].insert(stepsByRow[y0].end(), {{x0, 1}, {x1, -1}});
            stepsByRow[y1].insert(stepsByRow[y1].end(), {{x0, -1}, {x1, 1}});
        }
        std::vector<int> steps(columns + 1);
        int cells = 0;
        int cellsInRow = 0;
        int lastRow = 0;
        for (const auto& [row, changes] : stepsByRow) {
            cells += cellsInRow * (row - std::exchange(lastRow, row));
            for (const auto& [column, step] : changes) steps[static_cast<std::size_t>(column)] += step;
            int depth = 0;
            cellsInRow = 0;
            for (const int step : steps) {
                depth += step;
                cellsInRow += depth > 0 ? 1 : 0;
            }
        }
        return cells / static_cast<double>(grid_.area());
    }

private:
    static constexpr int maxCells = 4096;

    static std::pair<int, int> cellsBetween(float low, float high, int cells) {
        const auto cellAt = [&](float coordinate) {
            return std::clamp(truncateToInt(std::round(coordinate * static_cast<float>(cells))), 0, cells);
        };
        return {cellAt(low), std::max(cellAt(low), cellAt(high))};
    }

    Size grid_;
    std::set<std::array<int, 4>> boxes_;
};

std::string_view compressionNameOf(const Texture& texture, const SceneDescription& scene) {
    const TextureCompression* compression = nullptr;
    if (const auto source = scene.imageSources.find(&texture); source != scene.imageSources.end()) {
        compression = source->second.compression;
    } else if (const auto page = std::ranges::find(scene.packedPages, texture.name, &PackedPage::name);
               page != scene.packedPages.end()) {
        compression = page->compression;
    }
    return compression != nullptr ? compression->name : "";
}

}  // namespace

std::string TextureCost::percentUsed() const {
    if (used > 0 && used < 0.01) return "<1%";
    return fmt::format("{:.0f}%", used < 1 ? std::min(used * 100, 99.0) : 100);
}

std::string TextureCost::label() const {
    return fmt::format("{} ({} x {}{}{})", name, size.width, size.height, compression.empty() ? "" : ", ", compression);
}

Json TextureCost::toJson() const {
    Json json = Json::Object{{"name", name},
                             {"size", Json::Array{size.width, size.height}},
                             {"bytes", bytes},
                             {"used", std::round(used * 1e4) / 1e4}};
    if (!compression.empty()) json.set("compression", compression);
    return json;
}

std::vector<TextureCost> texturesByBytes(const LoadedScene& scene) {
    const DrawList& list = scene.director.frame().list;
    std::map<const Texture*, TexelCoverage> coverages;
    std::vector<const Texture*> inOrderOfUse;
    for (const Draw& draw : list.draws) {
        draw.material->forEachTexture([&](const Texture& texture) {
            const auto [entry, isNew] = coverages.try_emplace(&texture, texture.size);
            if (isNew) inOrderOfUse.push_back(&texture);
            if (&texture == draw.material->texture) {
                for (const Command* command : list.commandsOf(draw)) entry->second.addTrianglesOf(*command);
            } else {
                // A shader may look anywhere in its other textures.
                entry->second.addAll();
            }
        });
    }
    for (const View& view : list.views) {
        // A target takes its memory even if nothing shows it.
        if (view.hasCameraTarget() && coverages.try_emplace(view.target, view.target->size).second)
            inOrderOfUse.push_back(view.target);
    }
    std::vector<TextureCost> costs;
    costs.reserve(inOrderOfUse.size());
    for (const Texture* texture : inOrderOfUse) {
        costs.push_back({texture->name, texture->size, texture->bytes(), coverages.at(texture).share(),
                         compressionNameOf(*texture, scene.description)});
    }
    std::ranges::stable_sort(costs, std::greater{}, &TextureCost::bytes);
    return costs;
}

}  // namespace quadshot

#include "core/compare/tile_prints.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <type_traits>

#include "core/draw/draw_uniforms.h"
#include "core/draw/reach.h"

namespace quadshot {
namespace {

/// It is quicker than combined(), and needs a `step` whose bits are well mixed already.
Fingerprint folded(Fingerprint hash, Fingerprint step) {
    return std::rotl(hash * 0x9E3779B97F4A7C15U, 29) + step;
}

/// Its lanes do not wait for each other, which makes it many times faster than stableHash() on an image.
Fingerprint hashBytes(std::span<const std::byte> bytes) {
    std::array<Fingerprint, 4> lanes{1, 2, 3, 4};
    Fingerprint hash = bytes.size();
    const bool isLong = bytes.size() >= sizeof lanes;
    for (; bytes.size() >= sizeof lanes; bytes = bytes.subspan(sizeof lanes)) {
        std::array<Fingerprint, 4> words{};
        std::memcpy(words.data(), bytes.data(), sizeof words);
        for (std::size_t i = 0; i < lanes.size(); ++i) lanes[i] = combined(lanes[i], words[i]);
    }
    for (std::size_t i = 0; isLong && i < lanes.size(); ++i) hash = folded(hash, lanes[i]);
    for (; !bytes.empty(); bytes = bytes.subspan(std::min(bytes.size(), sizeof hash))) {
        Fingerprint word = 0;
        std::memcpy(&word, bytes.data(), std::min(bytes.size(), sizeof word));
        hash = combined(hash, word);
    }
    return hash;
}

template <typename Range>
Fingerprint hashItems(const Range& items) {
    return hashBytes(std::as_bytes(std::span(items)));
}

/// None of the values may have padding in it.
template <typename... Values>
auto bytesOf(const Values&... values) {
    static_assert((std::is_trivially_copyable_v<Values> && ...));
    std::array<std::byte, (sizeof(Values) + ...)> bytes{};
    std::size_t end = 0;
    ((std::memcpy(&bytes[end], &values, sizeof values), end += sizeof values), ...);
    return bytes;
}

template <typename... Values>
Fingerprint hashValues(const Values&... values) {
    return hashBytes(bytesOf(values...));
}

Fingerprint hashProgram(const Program& program) {
    return hashValues(program.builtInKind, program.builtInVertexStage, program.customVertex, program.customFragment,
                      program.dialect, program.fault.has_value(), hashItems(program.vertex.bytes),
                      hashItems(program.fragment.bytes));
}

/// Most draws have the state of the one before them, which is quicker to compare than to hash.
class StateHasher {
public:
    Fingerprint operator()(const DrawList& list, const Draw& draw) {
        // A member that is added to either type stops these two lines from compiling.
        const auto& [view, scissor, stencil, followsMesh] = draw.state;
        const auto& [mode, level, inverted, alphaThreshold] = stencil;
        EngineUniforms engine = engineUniformsOf(list, draw);
        if (!draw.material->program->dependsOnTime()) engine.time = 0;
        const auto bytes = bytesOf(engine, list.views[view].viewport, scissor.value_or(PixelBox::of(list.size)), mode,
                                   level, inverted, alphaThreshold, followsMesh);
        if (last_.empty() || std::memcmp(last_.data(), bytes.data(), bytes.size()) != 0) {
            last_.assign(bytes.begin(), bytes.end());
            hash_ = hashBytes(bytes);
        }
        return hash_;
    }

private:
    std::vector<std::byte> last_;
    Fingerprint hash_ = 0;
};

Fingerprint hashClear(const View& view, const Clear& clear) {
    const auto& [color, depth, stencil, viewportOnly] = clear;
    return hashValues(view.viewport, color.has_value(), color.value_or(black), depth, stencil, viewportOnly);
}

Fingerprint hashGeometry(const Command& command) {
    const Fingerprint hash = combined(static_cast<Fingerprint>(command.kind), hashItems(command.vertices));
    if (command.mesh == nullptr) return hash;
    return hashValues(hash, hashItems(command.indices()), hashItems(command.darkColors()));
}

bool drawsOnlyToFrame(const DrawList& list) {
    return list.overlay == nullptr && list.earlierTargets.empty() &&
           std::ranges::all_of(list.views, [](const View& view) { return view.target == nullptr; });
}

}  // namespace

Fingerprint combined(Fingerprint first, Fingerprint second) {
    // The constants are those of SplitMix64.
    Fingerprint mixed = first * 0x9E3779B97F4A7C15U + second + 1;
    mixed = (mixed ^ mixed >> 30U) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27U) * 0x94D049BB133111EBU;
    return mixed ^ mixed >> 31U;
}

Fingerprint fingerprintOf(std::string_view text) {
    return hashItems(text);
}

Fingerprint TileFingerprints::ofBitmap(const std::shared_ptr<const Bitmap>& bitmap) {
    if (const auto known = bitmaps_.find(bitmap); known != bitmaps_.end()) return known->second;
    // No edit changes an image's file, so its name stands for its pixels.
    if (const std::optional<Bitmap::Recipe> recipe = bitmap->recipe()) {
        Fingerprint hash = hashItems(recipe->steps);
        for (const auto& source : recipe->sources) hash = combined(hash, ofBitmap(source));
        return bitmaps_[bitmap] = hash;
    }
    const Image& top = bitmap->top();
    return bitmaps_[bitmap] = hashValues(top.size(), bitmap->height(), hashItems(top.pixels()));
}

Fingerprint TileFingerprints::ofTexture(const Texture* texture) {
    if (texture == nullptr) return 0;
    return hashValues(texture->bitmap ? ofBitmap(texture->bitmap) : 0, texture->size, texture->premultiplied,
                      texture->filter, texture->repeats);
}

Fingerprint TileFingerprints::ofMaterial(const Material& material) {
    if (const auto known = materials_.find(&material); known != materials_.end()) return known->second;
    const auto [program, isNew] = programs_.try_emplace(&*material.program);
    if (isNew) program->second = hashProgram(*material.program);
    Material plain = material;
    plain.texture = nullptr;
    plain.program = nullptr;
    plain.uniforms = nullptr;
    plain.samplers = nullptr;
    plain.nextPass = nullptr;
    plain.mergeKey = noMergeKey;
    Fingerprint hash = hashValues(plainMaterials_.try_emplace(plain, plainMaterials_.size()).first->second,
                                  ofTexture(material.texture), program->second);
    if (material.uniforms != nullptr) {
        for (const auto& [name, values] : *material.uniforms)
            hash = hashValues(hash, hashItems(name), hashItems(values));
    }
    if (material.samplers != nullptr) {
        for (const auto& [name, texture] : *material.samplers)
            hash = hashValues(hash, hashItems(name), ofTexture(texture));
    }
    return materials_[&material] = hash;
}

std::vector<Fingerprint> TileFingerprints::of(const DrawList& list, const std::set<const Texture*>& marked) {
    if (!drawsOnlyToFrame(list)) return {};
    materials_.clear();
    programs_.clear();
    if (bitmaps_.size() >= bitmapsToSweep_) {
        std::erase_if(bitmaps_, [](const auto& each) { return each.first.expired(); });
        bitmapsToSweep_ = 2 * bitmaps_.size();
    }
    const TileGrid grid(list.size);
    std::vector<Fingerprint> tiles(grid.size());
    const Fingerprint frame = hashValues(list.size, list.clearColor, list.roundsFromTop);
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) tiles[tile] = folded(tile, frame);
    const auto add = [&](PixelBox box, Fingerprint step) {
        grid.forEachUnder(box, [&](std::size_t tile) { tiles[tile] = folded(tiles[tile], step); });
    };

    StateHasher stateOf;
    const PixelBox whole = PixelBox::of(list.size);
    auto clear = list.clears.begin();
    for (std::size_t index = 0; index <= list.draws.size(); ++index) {
        for (; clear != list.clears.end() && clear->beforeDraw == index; ++clear)
            add(whole, hashClear(list.views[clear->view], clear->clear));
        if (index == list.draws.size()) break;
        const Draw& draw = list.draws[index];
        const Fingerprint state =
            folded(ofMaterial(*draw.material) + (marked.contains(draw.material->texture) ? 1 : 0), stateOf(list, draw));
        const bool mayReachAll =
            draw.state.stencil.mode == Stencil::Mode::Reset || draw.material->program->customVertex;
        for (const Command* command : list.commandsOf(draw)) {
            add(mayReachAll ? whole : pixelsReached(*command, list.views[draw.state.view]),
                combined(state, hashGeometry(*command)));
        }
    }
    return tiles;
}

}  // namespace quadshot

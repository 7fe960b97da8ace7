#include "core/analysis/views.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "core/analysis/footprint.h"

namespace quadshot {
namespace {

Color heatColor(int fills) {
    constexpr std::array<Color, 9> scale{{{0, 0, 0},
                                          {24, 48, 128},
                                          {0, 136, 160},
                                          {56, 184, 72},
                                          {232, 216, 48},
                                          {244, 144, 32},
                                          {224, 48, 40},
                                          {240, 120, 200},
                                          {255, 255, 255}}};
    return scale[std::min(static_cast<std::size_t>(fills), scale.size() - 1)];
}

Color drawColor(std::size_t draw) {
    // Steps of the golden angle keep neighbours far apart in hue.
    const auto hue = static_cast<float>((draw * 137 + 210) % 360) / 60;
    const auto channel = [&](float offset) {
        return toChannel(70 + 185 * std::clamp(std::abs(std::fmod(hue + offset, 6.F) - 3) - 1, 0.F, 1.F));
    };
    return {channel(0), channel(4), channel(2)};
}

bool showsOnFrame(const DrawList& list, const Draw& draw) {
    return draw.state.stencil.drawsColor() && list.views[draw.state.view].target == nullptr;
}

/// Paints the list on black, with a fragment stage of this kind for all that shows.
Image paintWithKind(DrawList list, ProgramKind kind, Blend blend, Backend& backend) {
    std::deque<Program> programs;
    std::deque<Uniforms> uniforms;
    std::deque<Material> materials;
    for (std::size_t index = 0; index < list.draws.size(); ++index) {
        Draw& draw = list.draws[index];
        if (!showsOnFrame(list, draw)) continue;
        Material& material = materials.emplace_back(*draw.material);
        material.program = &programs.emplace_back(material.program->withKind(kind));
        Uniforms& values = uniforms.emplace_back(material.uniforms != nullptr ? *material.uniforms : Uniforms{});
        const Color color = drawColor(index);
        const Vec3 tint = Vec3(color.r, color.g, color.b) / 255.F;
        values["tint"] = {tint.r, tint.g, tint.b};
        values["textured"] = {material.texture != nullptr ? 1.F : 0.F};
        material.uniforms = &values;
        material.blend = blend;
        material.raster = {
            .cull = material.raster.cull, .depth = material.raster.depth, .stencil = material.raster.stencil};
        draw.material = &material;
    }
    for (ClearOperation& clear : list.clears) {
        if (list.views[clear.view].target == nullptr) clear.clear.color.reset();
    }
    list.clearColor = black;
    list.overlay = nullptr;
    return backend.paint(list);
}

Image paintOverdraw(const DrawList& list, Backend& backend) {
    Image image = paintWithKind(list, ProgramKind::OverdrawView, {BlendFactor::One, BlendFactor::One}, backend);
    for (Color& pixel : image.pixels()) pixel = heatColor(pixel.r);
    return image;
}

/// The ends are inside the image or on its edge, with rows counted from the bottom.
void strokeLine(Image& image, Vec2 from, Vec2 to, Color color) {
    const int steps = truncateToInt(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y))) + 1;
    const Size size = image.size();
    for (int i = 0; i <= steps; ++i) {
        const Vec2 point = from + (to - from) * (static_cast<float>(i) / static_cast<float>(steps)) + 0.01F;
        image.at(std::clamp(truncateToInt(point.x), 0, size.width - 1),
                 std::clamp(size.height - 1 - truncateToInt(point.y), 0, size.height - 1)) = color;
    }
}

Image paintBounds(const DrawList& list, Backend& backend) {
    Image image = backend.paint(list);
    forEachFootprint(list, [&](const Draw& draw, const Footprint& footprint) {
        if (!showsOnFrame(list, draw)) return;
        const Color color = drawColor(static_cast<std::size_t>(&draw - list.draws.data()));
        for (const Command* command : list.commandsOf(draw)) {
            footprint.forEachOutline(*command, [&](std::span<const Vec2> points) {
                for (std::size_t i = 0; i < points.size(); ++i)
                    strokeLine(image, points[i], points[(i + 1) % points.size()], color);
            });
        }
    });
    return image;
}

}  // namespace

Image paintView(const DrawList& list, PictureView view, Backend& backend) {
    switch (view) {
        case PictureView::Overdraw: return paintOverdraw(list, backend);
        case PictureView::Batches: return paintWithKind(list, ProgramKind::BatchesView, straightAlpha, backend);
        case PictureView::Bounds: return paintBounds(list, backend);
        default: return backend.paint(list);
    }
}

}  // namespace quadshot

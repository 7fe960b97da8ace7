#include "core/scene/nodes/skeleton/figure_renderer.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/scene/build_context.h"
#include "core/scene/node_tree.h"
#include "core/scene/render_context.h"

namespace quadshot {
namespace {

Blend factorsOf(skeleton::BlendMode mode, Blend normal, bool screenTakesAlpha) {
    using enum BlendFactor;
    switch (mode) {
        case skeleton::BlendMode::Additive: return {normal.source, One};
        case skeleton::BlendMode::Multiply: return {DstColor, OneMinusSrcAlpha};
        case skeleton::BlendMode::Screen: return {screenTakesAlpha ? normal.source : One, OneMinusSrcColor};
        case skeleton::BlendMode::Normal: break;
    }
    return normal;
}

Program figureProgram(Program program, std::string_view name, const FigureStyle& style) {
    program.name = style.shader.isDefault() ? std::string(name) : std::string(name) + " " + program.name;
    if (!style.tints) return program;
    program.name += " two-color";
    program.builtInKind = style.premultipliedAlpha ? ProgramKind::TwoColorPremultiplied : ProgramKind::TwoColor;
    program.builtInVertexStage = VertexStage::TwoColor;
    return program;
}

Color toBytes(const skeleton::Rgb& color, double alpha) {
    const auto channel = [](double value) { return toChannel(static_cast<float>(value)); };
    return {channel(color.r), channel(color.g), channel(color.b), channel(alpha)};
}

}  // namespace

FigureSource::FigureSource(const GeometryContext& context, std::string_view program,
                           std::span<const Texture* const> pages, FigureStyle figureStyle)
    : style(std::move(figureStyle)), texelScales(pages.size(), Vec2(1)) {
    const bool isLikeSprite = context.engine.skeletons.batchLikeSprites;
    style.shader.setsBlendFactors = true;
    for (const Texture* page : pages) {
        for (std::size_t mode = 0; mode < skeleton::blendModeNames.size(); ++mode) {
            const Blend blend = factorsOf(static_cast<skeleton::BlendMode>(mode), normalBlend(style.premultipliedAlpha),
                                          context.engine.skeletons.screenTakesAlpha && !style.isArmature);
            GeometryPart& part =
                materials.parts.emplace_back(context.texturedPart(CommandKind::Triangles, *page, blend, style.shader));
            if (!isLikeSprite || style.tints)
                part.material.program = context.materials.intern(figureProgram(*part.material.program, program, style));
            part.material.isPrivate = style.shader.isOwn || (!isLikeSprite && !style.batches);
            part.packable = false;
            part.vertices.emplace_back();
        }
    }
}

const GeometryPart& FigureSource::partFor(const skeleton::Piece& piece) const {
    return materials.parts[piece.page * skeleton::blendModeNames.size() + static_cast<std::size_t>(blendModeOf(piece))];
}

FigureRenderer& FigureRenderer::attach(BuildContext& context, FigureSource& source) {
    auto& renderer = context.attach<FigureRenderer>(source, context.geometry.engine);
    // The tick's own step is a float, and a sum of those would drift from the engine's clock.
    const auto tick = [&renderer, step = context.secondsPerFrame](NodeRef target, float dt) {
        renderer.advance(*target.tree, target.id, dt > 0 ? step : 0);
    };
    context.components.emplace_back(context.id, Component{.update = tick});
    return renderer;
}

void FigureRenderer::advance(NodeTree& tree, NodeId id, double seconds) {
    if (!rules_.playWhileHidden && !tree.isShown(id)) return;
    const double before = time();
    playhead_.advance(seconds);
    if (time() != before) tree.markDirty(id, flow::renderData);
    // This is done here and not when it is drawn, as a frame must not depend on which others were drawn.
    if (rules_.testFirstSlotEver && style().batches && firstPart_ == nullptr) noteFirstSlot(source_.figureAt(time()));
}

void FigureRenderer::noteFirstSlot(const skeleton::Figure& figure) {
    if (!figure.pieces.empty()) firstPart_ = &source_.partFor(figure.pieces.front());
}

bool FigureRenderer::counts(const skeleton::Piece& piece, const skeleton::Piece* before) const {
    return !source_.timing.isCached || piece.indexEnd > (before != nullptr ? before->indexEnd : 0);
}

void FigureRenderer::addPiece(const skeleton::Figure& figure, const skeleton::Piece& piece,
                              const skeleton::Piece* before, const Node& node) {
    const GeometryPart& part = source_.partFor(piece);
    const bool isApart = rules_.endDrawAfterNested && before != nullptr && before->endsNested;
    if (runs_.empty() || runs_.back().material != part.boundMaterial || isApart) {
        runs_.push_back({part.boundMaterial});
        runs_.back().isApart = isApart;
    }
    if (runs_.back().start.slot.empty()) runs_.back().start = {piece.slot, source_.blendModeOf(piece)};

    const Color shown = node.displayedColor;
    const double alpha = piece.light.a * piece.attachmentColor.a * shown.a;
    const skeleton::Rgb factor = skeleton::Rgb(shown.r, shown.g, shown.b) * skeleton::Rgb(piece.attachmentColor) *
                                 (style().premultipliedAlpha ? alpha / 255 : 1);
    const bool isOpaque = style().isArmature && style().premultipliedAlpha && rules_.premultipliedArmaturesAreOpaque;
    const Color light = toBytes(factor * skeleton::Rgb(piece.light), isOpaque ? 255 : alpha);

    // A run's indices count from its own first vertex.
    const std::size_t firstVertex = before != nullptr ? before->vertexEnd : 0;
    const std::size_t shift =
        vertices_.size() - firstVertex - (runs_.size() > 1 ? runs_[runs_.size() - 2].vertexEnd : 0);
    for (std::size_t i = before != nullptr ? before->indexEnd : 0; i < piece.indexEnd; ++i)
        indices_.push_back(static_cast<std::uint32_t>(figure.indices[i] + shift));
    const Vec2 pageCorner = part.vertices[0].uv;
    const Vec2 pageSize = part.boundMaterial->texture->size.vector();
    for (std::size_t i = firstVertex; i < piece.vertexEnd; ++i) {
        const auto& [position, texel] = figure.vertices[i];
        vertices_.push_back({transformPoint(node.world, Vec3(Vec2(position) * source_.scale, 0)), light,
                             pageCorner + Vec2(texel) * source_.texelScales[piece.page] / pageSize});
    }
    if (style().tints)
        darkColors_.resize(vertices_.size(), toBytes(factor * piece.dark, style().premultipliedAlpha ? 255 : 0));
    runs_.back().vertexEnd = vertices_.size();
    runs_.back().indexEnd = indices_.size();
}

void FigureRenderer::refresh(RenderContext& context, const Node& node, FlowFlags /*changes*/) {
    context.binder.bind(source_.materials);
    runs_.clear();
    vertices_.clear();
    darkColors_.clear();
    indices_.clear();
    // Creator 2's render flow compares a skeleton's base material with the open batch, before any slot is looked at.
    if (firstPart_ != nullptr) runs_.push_back({firstPart_->boundMaterial});

    const skeleton::Figure& figure = source_.figureAt(time());
    // Each node holds its own, so spare room would add up in a crowd.
    vertices_.reserve(figure.vertices.size());
    indices_.reserve(figure.indices.size());
    const skeleton::Piece* before = nullptr;
    for (const skeleton::Piece& piece : figure.pieces) {
        if (counts(piece, before)) addPiece(figure, piece, before, node);
        before = &piece;
    }
    // With nothing to show, it still ends a batch of sprites.
    if (runs_.empty() && !rules_.batchLikeSprites) runs_.push_back({source_.materials.parts[0].boundMaterial});
    hasClosingRun_ = rules_.testAgainAfterChildren && node.childCount > 0;
    if (hasClosingRun_) runs_.push_back({runs_.front().material, vertices_.size(), indices_.size()});
    makeCommands(context, node);
}

void FigureRenderer::makeCommands(RenderContext& context, const Node& node) {
    if (commands_.size() != runs_.size()) context.rebuildList();
    commands_.resize(runs_.size());
    meshes_.resize(runs_.size());
    Run before;
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        const Run& run = runs_[i];
        const auto vertexCount = static_cast<std::uint32_t>(run.vertexEnd - before.vertexEnd);
        const auto indexCount = static_cast<std::uint32_t>(run.indexEnd - before.indexEnd);
        meshes_[i].indices = std::span(indices_).subspan(before.indexEnd, indexCount);
        if (style().tints) meshes_[i].darkColors = std::span(darkColors_).subspan(before.vertexEnd, vertexCount);
        // Creator keeps skeletons apart from the buffer of its sprites, so only a crowd of them can fill one.
        const Command made{.material = run.material,
                           .vertices = std::span(vertices_).subspan(before.vertexEnd, indexCount > 0 ? vertexCount : 0),
                           .node = context.tree.idOf(node),
                           .cameraMask = node.cameraMask,
                           .engineIndexCount = indexCount,
                           .bufferVertices = run.material->isPrivate ? 0 : vertexCount,
                           .changedAt = context.visit,
                           .kind = CommandKind::Triangles,
                           .isApart = run.isApart,
                           .buffer = node.buffer,
                           .mesh = &meshes_[i]};
        const Command old = std::exchange(commands_[i], made);
        if (old.material != made.material || old.isApart != made.isApart ||
            old.engineIndexCount != made.engineIndexCount || old.bufferVertices != made.bufferVertices ||
            made.material->depth != Depth::Ignore)
            context.rebuildList();
        before = run;
    }
}

void FigureRenderer::render(RenderContext& context, const Node& node) {
    if (!context.takes(node)) return;
    for (const Command& command : std::span(commands_).first(commands_.size() - (hasClosingRun_ ? 1 : 0)))
        context.submit(node, &command);
}

void FigureRenderer::postRender(RenderContext& context, const Node& node) {
    if (hasClosingRun_ && context.takes(node)) context.submit(node, &commands_.back());
}

}  // namespace quadshot

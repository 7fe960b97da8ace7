#include "core/render/cpu/rasterizer.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <utility>

#include "core/draw/draw_uniforms.h"
#include "core/render/cpu/primitive_setup.h"

namespace quadshot::cpu {
namespace {

Blending blendingOf(const Material& material, const View& view) {
    const RasterState& raster = material.raster;
    std::uint32_t writtenBits = 0;
    for (unsigned channel = 0; channel < 4; ++channel)
        writtenBits |= (raster.colorMask >> channel & 1U) * (0xFFU << (8 * channel));
    return {material.blend,
            raster.alphaBlend.value_or(view.laysAlphaOver(material) ? premultipliedAlpha : material.blend),
            raster.equation, raster.alphaEquation, writtenBits};
}

}  // namespace

std::string Rasterizer::renderer() const {
    // The number goes up with each change to the rasteriser that changes a pixel.
    return std::string(cpuRendererName) + " 2";
}

std::size_t Rasterizer::pixelsShaded() const {
    std::size_t sum = 0;
    for (const auto& worker : workers_) sum += worker->pixelsShaded;
    return sum;
}

Surface& Rasterizer::surfaceOf(const Texture* target) {
    if (target == nullptr) return surfaces_.at(nullptr);
    return surfaces_.try_emplace(target, target->size, transparent).first->second;
}

bool Rasterizer::isTarget(const Texture& texture) {
    return !texture.bitmap && &surfaceOf(&texture) == target_;
}

TextureView Rasterizer::viewOf(const Texture* texture) {
    if (texture == nullptr) return {};
    const Image* image = texture->bitmap ? &texture->bitmap->top() : &surfaceOf(texture).color();
    if (isTarget(*texture)) image = &snapshots_.back();
    if (image->pixels().empty()) return {};
    const Size stored = image->size();
    return {.texels = image->pixels().data(),
            .size = {stored.width, texture->bitmap ? texture->bitmap->height() : stored.height},
            .storedRows = stored.height,
            .filter = texture->filter,
            .repeats = texture->repeats};
}

void Rasterizer::addState(const Material& material, const View& view, const RenderState& renderState,
                          const EngineUniforms& engine) {
    material.forEachTexture([&](const Texture& texture) {
        if (!isTarget(texture)) return;
        // GL leaves this undefined. Here it must not depend on the order in which threads take tiles.
        commit();
        snapshots_.push_back(target_->color());
    });
    const Stencil& stencil = renderState.stencil;
    QUADSHOT_ASSERT(stencil.level < Stencil::bits);
    FillState state{.kind = material.program->builtInKind,
                    .texture = viewOf(material.texture),
                    .blending = blendingOf(material, view),
                    .depth = renderState.depthTestOf(material),
                    .cull = renderState.culledFaceOf(material),
                    .stencil = stencil,
                    .ownStencil = stencil.drawsColor() ? material.raster.stencil : std::nullopt};
    if (material.program->compiled) {
        const auto viewOfSampled = [&](const Texture* texture) { return viewOf(texture); };
        state.shader = &pending_.shaders.emplace_back(custom_.use(material, engine, viewOfSampled));
    } else if (state.kind == ProgramKind::BatchesView) {
        QUADSHOT_ASSERT(material.uniforms != nullptr);
        const std::vector<float>& tint = material.uniforms->at("tint");
        state.tint = {tint.at(0), tint.at(1), tint.at(2)};
    }
    pending_.states.push_back(state);
}

void Rasterizer::beginFrame(const DrawList& list) {
    committing_ = {};  // Any commit that is left is from a frame that ended in an error.
    surfaces_.clear();
    snapshots_.clear();
    target_ = &surfaces_.try_emplace(nullptr, list.size, list.clearColor).first->second;
    pending_.restart(list.size);
    isPendingShown_ = false;
    changed_ = PixelBox::of(list.size);
    topRow_ = list.roundsFromTop ? list.size.height - 1 : 0;
    paintEarlierTargets(list);
}

void Rasterizer::drawTo(const Texture* target) {
    Surface& surface = surfaceOf(target);
    if (&surface == target_) return;
    commit();
    target_ = &surface;
    pending_.restart(surface.size());
}

void Rasterizer::clear(const View& view, const Clear& clear) {
    drawTo(view.target);
    const PixelBox whole = PixelBox::of(target_->size());
    const PixelBox box = clear.viewportOnly ? whole.intersect(view.viewport) : whole;
    if (box.empty()) return;
    pending_.add({.box = box,
                  .state = static_cast<std::uint32_t>(pending_.states.size()),
                  .shading = clear.color ? Shading::Solid : Shading::None,
                  .color = clear.color.value_or(black)});
    pending_.states.push_back({.clearsDepth = clear.depth, .clearsStencil = clear.stencil});
}

void Rasterizer::draw(Commands commands, const Material& material, const View& view, const RenderState& state,
                      const EngineUniforms& engine) {
    // Past this, the list would outgrow the caches, and memory would grow with the scene.
    constexpr std::size_t maxBinned = 32'768;
    drawTo(view.target);
    const PixelBox whole = PixelBox::of(target_->size());
    for (auto next = commands.begin(); next != commands.end();) {
        if (pending_.binned >= maxBinned) startCommit();
        addState(material, view, state, engine);
        PrimitiveSetup setup(pending_, custom_, engine.modelViewProjection, material.program->builtInVertexStage,
                             view.viewport, whole.intersect(state.scissor.value_or(whole)),
                             view.target == nullptr ? topRow_ : 0);
        for (; next != commands.end() && pending_.binned < maxBinned; ++next) {
            // One matrix serves the whole draw.
            QUADSHOT_ASSERT((*next)->model == commands[0]->model);
            setup.add(**next);
        }
    }
    ++drawsIssued_;
}

void Rasterizer::execute(const DrawList& list, std::size_t first, std::size_t end) {
    QUADSHOT_ASSERT(target_ != nullptr && surfaceOf(nullptr).size() == list.size);
    if (isPendingShown_) commit();
    forEachStep(
        list, first, end, [&](const View& view, const Clear& what) { clear(view, what); },
        [&](const Draw& each) {
            draw(list.commandsOf(each), *each.material, list.views[each.state.view], each.state,
                 engineUniformsOf(list, each));
        });
}

Image Rasterizer::finishFrame(const DrawList& list) {
    Image picture;
    finishPart(list, PixelBox::of(list.size), {}, picture);
    return picture;
}

Backend::FramePart Rasterizer::finishChanges(const DrawList& list) {
    drawTo(nullptr);
    commit();
    const PixelBox box = std::exchange(changed_, {}).intersect(PixelBox::of(list.size));
    if (box.empty()) return {};
    const bool isOpaque = list.clearColor.a == 255;
    Image part = Image::unfilled({box.width(), box.height()});
    for (int row = box.y0; row < box.y1; ++row)
        showRow(&target_->color().at(box.x0, row), isOpaque ? 255 : 0, part.row(box.y1 - 1 - row));
    if (!isOpaque) part.unpremultiply();
    return {box.flipped(list.size.height), std::move(part)};
}

void Rasterizer::paintPart(const DrawList& list, const PixelBox& band, const WantedPart& isWanted, Image& picture) {
    QUADSHOT_ASSERT(band.y0 % tileSide == 0 && (band.y1 % tileSide == 0 || band.y1 >= list.size.height));
    beginFrame(list);
    execute(list, 0, list.draws.size());
    finishPart(list, band, isWanted, picture);
}

void Rasterizer::finishPart(const DrawList& list, const PixelBox& band, const WantedPart& isWanted, Image& picture) {
    drawTo(nullptr);
    if (list.overlay != nullptr)
        draw({&list.overlay, 1}, *list.overlay->material, {Mat4(1), PixelBox::of(list.size)}, {}, {});
    // Tiles go straight to the picture, so most frames never need a colour buffer of their own.
    const Size size{band.width(), band.height()};
    if (picture.size() != size) picture = isWanted ? Image(size) : Image::unfilled(size);
    waitForCommit();
    const bool isOpaque = list.clearColor.a == 255;
    const Surface::Buffers buffers = buffersInUse();
    forEachTile(pending_, [&](std::size_t index, Worker& worker) {
        const PixelBox box = target_->boxOf(index);
        if (!band.contains(box) || (isWanted && !isWanted(box))) return;
        paintTile(pending_, index, buffers, worker);
        showTile(worker.tile, isOpaque ? 255 : 0, band.y1 - 1, picture);
    });
    isPendingShown_ = true;
    if (!isOpaque) picture.unpremultiply();
}

void Rasterizer::saveColor() {
    drawTo(nullptr);
    commit();
    saved_ = target_->color();
}

void Rasterizer::restoreColor() {
    drawTo(nullptr);
    commit();
    QUADSHOT_ASSERT(saved_.size() == target_->size());
    target_->color() = saved_;
    changed_ = PixelBox::of(saved_.size());
}

Surface::Buffers Rasterizer::buffersInUse() const {
    Surface::Buffers buffers;
    for (const FillState& state : pending_.states) {
        buffers.stencil |= state.stencil.mode != Stencil::Mode::Off || state.ownStencil ||
                           (state.clearsStencil && target_->has().stencil);
        buffers.depth |= state.depth.isOn() || (state.clearsDepth && target_->has().depth);
    }
    return buffers;
}

void Rasterizer::forEachTile(const DisplayList& list, const std::function<void(std::size_t, Worker&)>& job) {
    // Starting a thread takes about as long as painting this many.
    constexpr std::size_t tilesWorthAThread = 16;
    const std::size_t count = list.bins.size();
    const std::size_t threads = std::clamp<std::size_t>(count / tilesWorthAThread, 1, options_.threads);
    while (workers_.size() < threads)
        workers_.emplace_back(std::make_unique<Worker>())->painter = options_.width.makePainter();

    std::atomic<std::size_t> next = 0;
    const auto work = [&](Worker* worker) {
        for (std::size_t index = next++; index < count; index = next++) job(index, *worker);
    };
    std::vector<std::future<void>> helpers;
    for (std::size_t i = 1; i < threads; ++i) helpers.push_back(std::async(work, workers_[i].get()));
    work(workers_[0].get());
    for (std::future<void>& helper : helpers) helper.get();
}

void Rasterizer::paintTile(const DisplayList& list, std::size_t index, Surface::Buffers buffers, Worker& worker) const {
    target_->load(index, buffers, worker.tile);
    worker.pixelsShaded += worker.painter->paint(list, list.bins[index], worker.tile);
}

void Rasterizer::startCommit() {
    waitForCommit();
    const Surface::Buffers buffers = buffersInUse();
    std::swap(pending_, committed_);
    pending_.restart(target_->size());
    isPendingShown_ = false;
    if (committed_.primitives.empty()) return;
    target_->allocate(buffers);
    if (target_ == &surfaceOf(nullptr)) {
        for (const Primitive& primitive : committed_.primitives) changed_ = changed_.unite(primitive.box);
    }
    committing_ = std::async(options_.threads > 1 ? std::launch::async : std::launch::deferred, [this, buffers] {
        forEachTile(committed_, [&](std::size_t index, Worker& worker) {
            if (committed_.bins[index].empty()) return;
            paintTile(committed_, index, buffers, worker);
            target_->store(index, buffers, worker.tile);
        });
    });
}

void Rasterizer::waitForCommit() {
    if (committing_.valid()) committing_.get();
}

void Rasterizer::commit() {
    startCommit();
    waitForCommit();
    snapshots_.clear();
}

}  // namespace quadshot::cpu

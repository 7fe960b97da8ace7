#include "core/draw/batcher.h"

#include <algorithm>

#include "core/base/invariant.h"
#include "core/draw/optimizer.h"

namespace quadshot {
namespace {

enum class Merging : std::uint8_t { AsTheEngine, EqualMaterialsOnly, Never };

class Batcher {
public:
    Batcher(const BatchingRules& rules, Merging merging, DrawList& list)
        : rules_(rules), merging_(merging), list_(list) {}

    void run(const Plan& plan) {
        list_.size = plan.frameSize;
        list_.views = plan.views;
        list_.commands.clear();
        list_.draws.clear();
        list_.clears.clear();
        for (const Run& run : plan.runs) {
            QUADSHOT_ASSERT(run.state.view < plan.views.size() && run.first + run.count <= plan.commands.size());
            if (run.clear.any()) {
                closeDraw();
                list_.clears.push_back({list_.draws.size(), run.state.view, run.clear});
            }
            pending_.add(run.flushedBy);
            if (run.flushNode != noNode) cause_ = run.flushNode;
            if (rules_.flushEmptiesBuffer || run.flushedBy.has(Reason::Camera)) emptyBuffer();
            if (run.fixedMaterial != nullptr) {
                addFixed(run, plan.commandsOf(run));
            } else {
                for (const Command* command : plan.commandsOf(run)) add(*command, run.state);
            }
        }
        closeDraw();
    }

private:
    /// This is the one place that says what may merge.
    Reasons differences(const Command& before, const Command& after) const {
        Reasons reasons;
        reasons.add(Reason::Unbatchable, !before.canMerge() || !after.canMerge());
        // A camera's sky is on no layer.
        const bool hasLayer = before.canMerge() || before.cameraMask != everyCamera;
        reasons.add(rules_.callsMasksLayers ? Reason::Layer : Reason::CullingMask,
                    rules_.batchesBeforeCameras && hasLayer && before.cameraMask != after.cameraMask);
        reasons.add(Reason::BatchingOff, merging_ == Merging::Never);
        const Material& a = *before.material;
        const Material& b = *after.material;
        for (const Material* material : {&a, &b}) {
            reasons.add(Reason::OwnMaterial, material->isPrivate && (before.node != after.node || after.isApart));
            reasons.add(Reason::Uniforms, !material->isPrivate && !material->mergesWithItself());
        }
        reasons.add(Reason::VertexBuffer, before.buffer != after.buffer && before.canMerge() && after.canMerge());
        if (&a == &b) return reasons;
        // A stencil reset or a plain colour has no texture that could be made to agree.
        const bool bothTextured = a.texture != nullptr && b.texture != nullptr;
        if (!bothTextured && reasons.has(Reason::Unbatchable)) return reasons;
        reasons.add(Reason::Texture, a.texture != b.texture);
        reasons.add(Reason::Shader, a.program != b.program);
        reasons.add(Reason::Queue, a.depth != b.depth);
        const bool keysAgree = a.mergeKey != noMergeKey && a.mergeKey == b.mergeKey;
        if (keysAgree && merging_ != Merging::EqualMaterialsOnly) return reasons;
        reasons.add(Reason::Texture, a.samplers != b.samplers);
        reasons.add(Reason::Blend, a.blend != b.blend);
        reasons.add(Reason::Uniforms, a.uniforms != b.uniforms);
        reasons.add(Reason::Shader, a.nextPass != b.nextPass);
        // A key is made from the rest, so it is the reason only where nothing else is.
        reasons.add(Reason::Shader, a.mergeKey != b.mergeKey && !reasons.any());
        return reasons;
    }

    void emptyBuffer() { bufferedVertices_ = bufferedIndices_ = 0; }

    void takeRoomInBuffer(const Command& command) {
        if (!command.canMerge()) {
            if (rules_.flushEmptiesBuffer) emptyBuffer();
            return;
        }
        if (bufferedVertices_ + command.bufferVertices > rules_.bufferVertices ||
            bufferedIndices_ + command.engineIndexCount > rules_.bufferIndices) {
            pending_.add(Reason::BufferFull);
            emptyBuffer();
        }
        bufferedVertices_ += command.bufferVertices;
        bufferedIndices_ += command.engineIndexCount;
    }

    void add(const Command& command, const RenderState& state) {
        if (rules_.ignoresEmptyGeometry && command.vertices.empty()) return;
        takeRoomInBuffer(command);
        const Reasons differing = list_.commands.empty() ? Reasons{} : differences(*list_.commands.back(), command);
        const bool isDrawn =
            command.engineIndexCount > 0 || (rules_.countsEmptyQuadCommands && command.kind == CommandKind::Quads);
        if (!isDrawn || !list_.views[state.view].sees(command)) {
            // It draws nothing, but the engine has ended the batch for it all the same.
            if (differing.any() && !pending_.any()) {
                pending_.add(Reason::Interrupted);
                cause_ = command.node;
            }
            return;
        }
        pending_.add(differing);
        if (!drawIsOpen_ || pending_.any()) openDraw(state, command.material);
        append(command);
    }

    void addFixed(const Run& run, Commands commands) {
        if (run.fixedPass == 0) {
            for (const Command* command : commands) takeRoomInBuffer(*command);
        }
        openDraw(run.state, run.fixedMaterial).pass = run.fixedPass;
        for (const Command* command : commands) append(*command);
        // Its later passes are runs of their own.
        drawIsOpen_ = false;
    }

    Draw& openDraw(const RenderState& state, const Material* material) {
        closeDraw();
        const bool isFirst = list_.draws.empty();
        list_.draws.push_back({.state = state,
                               .material = material,
                               .first = static_cast<std::uint32_t>(list_.commands.size()),
                               .reasons = isFirst ? Reasons{} : pending_,
                               .cause = isFirst ? noNode : cause_});
        pending_ = {};
        cause_ = noNode;
        drawIsOpen_ = true;
        return list_.draws.back();
    }

    void append(const Command& command) {
        list_.commands.push_back(&command);
        ++list_.draws.back().count;
        list_.draws.back().vertices += command.engineIndexCount;
    }

    /// Draws the whole batch again for each further pass of its material.
    void closeDraw() {
        if (!drawIsOpen_) return;
        drawIsOpen_ = false;
        while (list_.draws.back().material->nextPass != nullptr) {
            const Draw last = list_.draws.back();
            Draw next{.state = last.state,
                      .material = last.material->nextPass,
                      .first = last.first + last.count,
                      .pass = last.pass + 1};
            next.reasons.add(Reason::Shader);
            list_.draws.push_back(next);
            for (std::uint32_t i = last.first; i < next.first; ++i) append(*list_.commands[i]);
        }
    }

    BatchingRules rules_;
    Merging merging_;
    DrawList& list_;
    /// The list's last draw can take more commands.
    bool drawIsOpen_ = false;
    std::uint32_t bufferedVertices_ = 0;
    std::uint32_t bufferedIndices_ = 0;
    Reasons pending_;
    NodeId cause_ = noNode;
};

}  // namespace

void batch(const Plan& plan, const EngineProfile& engine, Batching batching, DrawList& list) {
    const BatchingRules rules{.bufferVertices = engine.bufferVertices,
                              .bufferIndices = engine.bufferIndices,
                              .flushEmptiesBuffer = engine.flushEmptiesBuffer,
                              .batchesBeforeCameras = engine.batchesBeforeCameras,
                              .countsEmptyQuadCommands = engine.countsEmptyQuadCommands,
                              .callsMasksLayers = engine.callsMasksLayers,
                              .ignoresEmptyGeometry = engine.ignoresEmptyGeometry};
    Batcher(rules, batching == Batching::Off ? Merging::Never : Merging::AsTheEngine, list).run(plan);
    if (batching != Batching::Optimized) return;

    const std::size_t engineDraws = list.draws.size();
    const bool hasFixedDraws =
        std::ranges::any_of(list.draws, [&](const Draw& draw) { return list.dependsOnBatching(draw); });
    rebatch(hasFixedDraws ? optimize(Plan::of(list)) : optimize(plan), rules, list);
    // A new order can meet the end of the vertex buffer at a worse place.
    if (list.draws.size() > engineDraws) Batcher(rules, Merging::AsTheEngine, list).run(plan);
}

void rebatch(const Plan& plan, const BatchingRules& rules, DrawList& list) {
    Batcher(rules, Merging::EqualMaterialsOnly, list).run(plan);
}

}  // namespace quadshot

#include "core/draw/batcher.h"

#include "core/draw/optimizer.h"

namespace quadshot {
namespace {

class Batcher {
public:
    Batcher(const EngineProfile& engine, bool merges, DrawList& list) : engine_(engine), merges_(merges), list_(list) {}

    void run(const Plan& plan) {
        list_.size = plan.frameSize;
        list_.views = plan.views;
        list_.commands.clear();
        list_.draws.clear();
        list_.clears.clear();
        for (const Run& run : plan.runs) {
            if (run.clear.any()) list_.clears.push_back({list_.draws.size(), run.state.view, run.clear});
            pending_.add(run.flushedBy);
            if (run.flushNode != noNode) cause_ = run.flushNode;
            if (engine_.flushEmptiesBuffer || run.flushedBy.has(Reason::Camera)) emptyBuffer();
            for (const Command* command : plan.commandsOf(run)) add(*command, run.state);
        }
    }

private:
    /// The one place that says what may merge.
    Reasons differences(const Command& before, const Command& after) const {
        Reasons reasons;
        reasons.add(Reason::Unbatchable, !before.canMerge() || !after.canMerge());
        reasons.add(Reason::CullingMask, engine_.batchesBeforeCameras && before.cameraMask != after.cameraMask);
        reasons.add(Reason::BatchingOff, !merges_);
        const Material& a = *before.material;
        const Material& b = *after.material;
        reasons.add(Reason::Uniforms, a.uniforms != nullptr || b.uniforms != nullptr);
        if (&a == &b) return reasons;
        // A stencil reset or a plain colour has no texture that could be made to agree.
        const bool bothTextured = a.texture != nullptr && b.texture != nullptr;
        if (!bothTextured && reasons.has(Reason::Unbatchable)) return reasons;
        reasons.add(Reason::Texture, a.texture != b.texture);
        reasons.add(Reason::Blend, a.blend != b.blend);
        reasons.add(Reason::Shader, a.program != b.program);
        reasons.add(Reason::Queue, a.depth != b.depth);
        return reasons;
    }

    void emptyBuffer() { bufferedVertices_ = bufferedIndices_ = 0; }

    void takeRoomInBuffer(const Command& command) {
        if (!command.canMerge()) {
            if (engine_.flushEmptiesBuffer) emptyBuffer();
            return;
        }
        if (bufferedVertices_ + command.bufferVertices > engine_.bufferVertices ||
            bufferedIndices_ + command.engineIndexCount > engine_.bufferIndices) {
            pending_.add(Reason::BufferFull);
            emptyBuffer();
        }
        bufferedVertices_ += command.bufferVertices;
        bufferedIndices_ += command.engineIndexCount;
    }

    void add(const Command& command, const RenderState& state) {
        takeRoomInBuffer(command);
        const Reasons differing = list_.commands.empty() ? Reasons{} : differences(*list_.commands.back(), command);
        if (command.engineIndexCount == 0 || !list_.views[state.view].sees(command)) {
            // It draws nothing, but the engine has ended the batch for it all the same.
            if (differing.any() && !pending_.any()) {
                pending_.add(Reason::Interrupted);
                cause_ = command.node;
            }
            return;
        }
        pending_.add(differing);
        if (list_.draws.empty() || pending_.any()) {
            const bool isFirst = list_.draws.empty();
            list_.draws.push_back({state, command.material, static_cast<std::uint32_t>(list_.commands.size()), 0, 0,
                                   isFirst ? Reasons{} : pending_, isFirst ? noNode : cause_});
            pending_ = {};
            cause_ = noNode;
        }
        list_.commands.push_back(&command);
        ++list_.draws.back().count;
        list_.draws.back().vertices += command.engineIndexCount;
    }

    const EngineProfile& engine_;
    bool merges_;
    DrawList& list_;
    std::uint32_t bufferedVertices_ = 0;
    std::uint32_t bufferedIndices_ = 0;
    Reasons pending_;
    NodeId cause_ = noNode;
};

}  // namespace

void batch(const Plan& plan, const EngineProfile& engine, Batching batching, DrawList& list) {
    Batcher(engine, batching != Batching::Off, list).run(plan);
    if (batching != Batching::Optimized) return;

    const std::size_t engineDraws = list.draws.size();
    Batcher(engine, true, list).run(optimize(plan));
    // A new order can meet the end of the vertex buffer at a worse place.
    if (list.draws.size() > engineDraws) Batcher(engine, true, list).run(plan);
}

}  // namespace quadshot

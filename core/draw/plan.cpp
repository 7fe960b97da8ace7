#include "core/draw/plan.h"

#include <algorithm>
#include <utility>

#include "core/base/invariant.h"
#include "core/base/overloaded.h"

namespace quadshot {
namespace {

/// Runs a queue's state changes, and cuts its commands into runs.
class QueueFlattener {
public:
    QueueFlattener(Plan& plan, const RenderQueue& queue) : plan_(plan), queue_(queue) {}

    void beginView(const View& view, const Clear& clear, Reason reason) {
        state_ = {static_cast<std::uint32_t>(plan_.views.size())};
        plan_.views.push_back(view);
        flush(reason, view.node);
        if (clear.any()) beginRun().clear = clear;
    }

    void appendGroup(std::uint32_t index) {
        bool isFirstLane = true;
        for (const std::vector<Submission>& lane : queue_.group(index)) {
            if (lane.empty()) continue;
            if (!std::exchange(isFirstLane, false)) flush(Reason::Queue, noNode);
            laneHasHadMesh_ = false;
            for (const Submission& entry : lane) {
                std::visit(Overloaded{[&](const Command* command) { append(command); },
                                      [&](const StateChange* change) { apply(*change); },
                                      [&](OpenGroup group) { appendInnerGroup(group.index); }, [](CloseGroup) {},
                                      [&](RootEdge edge) { flush(Reason::RenderRoot, edge.root); }},
                           entry.what);
            }
        }
    }

    void flush(Reason reason, NodeId node) {
        runIsOpen_ = false;
        flushedBy_.add(reason);
        if (node != noNode) flushNode_ = node;
    }

    bool hasEndedAllStates() const { return outerStates_.empty(); }

private:
    /// A group's own begin and end explain its flushes, unless a command sorts outside them.
    void appendInnerGroup(std::uint32_t index) {
        runIsOpen_ = false;
        const bool outerLaneHasHadMesh = laneHasHadMesh_;
        appendGroup(index);
        laneHasHadMesh_ = outerLaneHasHadMesh;
        runIsOpen_ = false;
    }

    Run& beginRun() {
        if (!flushedBy_.any()) flushedBy_.add(Reason::Queue);
        runIsOpen_ = true;
        return plan_.runs.emplace_back(Run{state_,
                                           {},
                                           std::exchange(flushedBy_, {}),
                                           std::exchange(flushNode_, noNode),
                                           static_cast<std::uint32_t>(plan_.commands.size())});
    }

    void append(const Command* command) {
        QUADSHOT_ASSERT(command != nullptr && command->material != nullptr);
        const bool isMesh = command->kind == CommandKind::Mesh;
        const bool followsMesh = laneHasHadMesh_ && !isMesh;
        laneHasHadMesh_ = laneHasHadMesh_ || isMesh;
        if (std::exchange(state_.followsMesh, followsMesh) != followsMesh && runIsOpen_)
            flush(Reason::Unbatchable, noNode);
        if (!runIsOpen_) beginRun();
        plan_.commands.push_back(command);
        ++plan_.runs.back().count;
    }

    void apply(const StateChange& change) {
        std::visit([&](const auto& operation) { apply(operation, change.node); }, change.operation);
    }

    void apply(const BeginStencil& begin, NodeId node) {
        outerStates_.push_back(state_);
        const auto level =
            static_cast<std::uint8_t>(state_.stencil.mode == Stencil::Mode::Off ? 0 : state_.stencil.level + 1);
        QUADSHOT_ASSERT(level < Stencil::bits);
        state_.stencil = {Stencil::Mode::Reset, level, begin.inverted};
        flush(Reason::Clip, node);
        append(begin.reset);
        state_.stencil = {Stencil::Mode::Write, level, begin.inverted, begin.alphaThreshold};
        flush(Reason::Clip, node);
    }

    void apply(UseStencil /*use*/, NodeId node) {
        QUADSHOT_ASSERT(state_.stencil.mode == Stencil::Mode::Write);
        state_.stencil = {Stencil::Mode::Test, state_.stencil.level};
        flush(Reason::Clip, node);
    }

    void apply(EndStencil /*end*/, NodeId node) {
        QUADSHOT_ASSERT(state_.stencil.mode == Stencil::Mode::Test);
        state_.stencil = popOuterState().stencil;
        flush(Reason::Clip, node);
    }

    void apply(const SetScissor& scissor, NodeId node) {
        state_.scissor = scissor.box;
        flush(Reason::Scissor, node);
    }

    void apply(const BeginTarget& begin, NodeId /*node*/) {
        outerStates_.push_back(state_);
        beginView(begin.view, {.color = begin.clearColor, .depth = true, .stencil = true}, Reason::Target);
    }

    void apply(EndTarget /*end*/, NodeId node) {
        QUADSHOT_ASSERT(plan_.views[state_.view].target != nullptr);
        state_ = popOuterState();
        flush(Reason::Target, node);
    }

    RenderState popOuterState() {
        QUADSHOT_ASSERT(!outerStates_.empty());
        const RenderState outer = outerStates_.back();
        outerStates_.pop_back();
        return outer;
    }

    Plan& plan_;
    const RenderQueue& queue_;
    RenderState state_;
    std::vector<RenderState> outerStates_;
    bool runIsOpen_ = false;
    bool laneHasHadMesh_ = false;
    Reasons flushedBy_;
    NodeId flushNode_ = noNode;
};

}  // namespace

Plan Plan::ofPart(const DrawList& list, std::size_t first, std::size_t end) {
    Plan plan{list.size, list.views, {}, {}};
    const auto nextCommand = [&] { return static_cast<std::uint32_t>(plan.commands.size()); };
    const auto addClear = [&](const ClearOperation& operation) {
        Run run{.state = {operation.view}, .clear = operation.clear, .first = nextCommand()};
        run.flushedBy.add(list.views[operation.view].target != nullptr ? Reason::Target : Reason::Camera);
        plan.runs.push_back(run);
    };
    const auto addDraw = [&](const Draw& draw, Commands commands) {
        plan.runs.push_back({.state = draw.state,
                             .flushedBy = draw.reasons,
                             .flushNode = draw.cause,
                             .first = nextCommand(),
                             .count = static_cast<std::uint32_t>(commands.size()),
                             .fixedMaterial = list.dependsOnBatching(draw) ? draw.material : nullptr,
                             .fixedPass = draw.pass});
        plan.commands.insert(plan.commands.end(), commands.begin(), commands.end());
    };
    auto clear = list.clears.begin();
    for (std::size_t draw = 0; draw <= list.draws.size(); ++draw) {
        const std::size_t start = list.firstCommandOf(draw);
        for (; clear != list.clears.end() && clear->beforeDraw == draw; ++clear) {
            if (start >= first && start < end) addClear(*clear);
        }
        const std::size_t from = std::max(start, first);
        const std::size_t to = std::min(list.firstCommandOf(draw + 1), end);
        if (from < to) addDraw(list.draws[draw], Commands(list.commands).subspan(from, to - from));
    }
    return plan;
}

void Plan::restart(Size size) {
    frameSize = size;
    views.clear();
    commands.clear();
    runs.clear();
}

void Plan::append(const View& view, const Clear& clear, const RenderQueue& queue) {
    QueueFlattener flattener(*this, queue);
    if (!views.empty() && views.back().target != view.target &&
        (view.hasCameraTarget() || views.back().hasCameraTarget()))
        flattener.flush(Reason::Target, noNode);
    flattener.beginView(view, clear, Reason::Camera);
    flattener.appendGroup(0);
    QUADSHOT_ASSERT(flattener.hasEndedAllStates());
}

}  // namespace quadshot

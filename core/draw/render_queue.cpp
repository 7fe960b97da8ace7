#include "core/draw/render_queue.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "core/base/invariant.h"

namespace quadshot {
namespace {

Lane laneOf(const Submission& submission) {
    if (submission.globalZ != 0) return submission.globalZ < 0 ? Lane::BelowZero : Lane::AboveZero;
    const auto* command = std::get_if<const Command*>(&submission.what);
    if (command == nullptr || (*command)->material->depth == Depth::Ignore) return Lane::Zero;
    const Material& material = *(*command)->material;
    return material.depth == Depth::TestAndWrite && material.blend == noBlend ? Lane::Opaque3D : Lane::Transparent3D;
}

std::vector<Submission>& laneIn(RenderQueue::Lanes& lanes, Lane lane) {
    return lanes[static_cast<std::size_t>(lane)];
}

void sortBetweenStateChanges(std::vector<Submission>& lane) {
    const auto isCommand = [](const Submission& entry) { return std::holds_alternative<const Command*>(entry.what); };
    for (auto first = lane.begin(); first != lane.end();) {
        const auto end = std::find_if_not(first, lane.end(), isCommand);
        std::ranges::stable_sort(first, end, {}, &Submission::sortingOrder);
        first = std::find_if(end, lane.end(), isCommand);
    }
}

template <typename Operation>
bool isStateChange(const Submission& entry) {
    const auto* change = std::get_if<const StateChange*>(&entry.what);
    return change != nullptr && std::holds_alternative<Operation>((*change)->operation);
}

/// The engine sorts a mask's shape with its children, so those with a lower order are drawn before it and unclipped.
void moveOutWhatSortsBeforeMask(std::vector<Submission>& sorted, std::vector<Submission>& outer) {
    if (sorted.empty() || !isStateChange<BeginStencil>(sorted.front())) return;
    const auto use = std::ranges::find_if(sorted, isStateChange<UseStencil>);
    if (use == sorted.end()) return;
    const auto end = std::find_if_not(use + 1, sorted.end(), [&](const Submission& entry) {
        return std::holds_alternative<const Command*>(entry.what) && entry.sortingOrder < use->sortingOrder;
    });
    outer.insert(outer.end(), use + 1, end);
    sorted.erase(use + 1, end);
}

}  // namespace

void RenderQueue::clear() {
    groupsInUse_ = 0;
    hasSortingOrders_ = false;
    openGroups_.assign(1, addGroup());
}

std::uint32_t RenderQueue::addGroup() {
    if (groupsInUse_ == groups_.size()) groups_.emplace_back();
    for (std::vector<Submission>& lane : groups_[groupsInUse_]) lane.clear();
    return groupsInUse_++;
}

void RenderQueue::submit(const Submission& submission) {
    if (std::holds_alternative<CloseGroup>(submission.what)) {
        QUADSHOT_ASSERT(openGroups_.size() > 1);
        openGroups_.pop_back();
    } else if (std::holds_alternative<OpenGroup>(submission.what)) {
        const std::uint32_t inner = addGroup();
        laneIn(groups_[openGroups_.back()], laneOf(submission)).push_back({OpenGroup{inner}, submission.globalZ});
        openGroups_.push_back(inner);
    } else {
        laneIn(groups_[openGroups_.back()], laneOf(submission)).push_back(submission);
        hasSortingOrders_ = hasSortingOrders_ || submission.sortingOrder != 0;
    }
}

const RenderQueue::Lanes& RenderQueue::group(std::uint32_t index) const {
    QUADSHOT_ASSERT(index < groupsInUse_);
    return groups_[index];
}

void RenderQueue::sort() {
    QUADSHOT_ASSERT(openGroups_.size() == 1);
    for (Lanes& lanes : std::span(groups_).first(groupsInUse_)) {
        std::ranges::stable_sort(laneIn(lanes, Lane::BelowZero), {}, &Submission::globalZ);
        std::ranges::stable_sort(laneIn(lanes, Lane::Transparent3D), {}, [](const Submission& entry) {
            return std::isnan(entry.viewDepth) ? 0 : -entry.viewDepth;
        });
        if (hasSortingOrders_) sortBetweenStateChanges(laneIn(lanes, Lane::Zero));
        std::ranges::stable_sort(laneIn(lanes, Lane::AboveZero), {}, &Submission::globalZ);
    }
    if (!hasSortingOrders_) return;
    // A group comes before those inside it, so what leaves one mask stays inside the next.
    for (Lanes& lanes : std::span(groups_).first(groupsInUse_)) {
        std::vector<Submission>& lane = laneIn(lanes, Lane::Zero);
        for (const Submission& entry : std::exchange(lane, {})) {
            if (const auto* inner = std::get_if<OpenGroup>(&entry.what))
                moveOutWhatSortsBeforeMask(laneIn(groups_[inner->index], Lane::Zero), lane);
            lane.push_back(entry);
        }
    }
}

}  // namespace quadshot

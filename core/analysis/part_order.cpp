#include "core/analysis/part_order.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace quadshot {
namespace {

std::size_t countBatches(std::span<const DrawnSpan> parts, std::span<const std::size_t> order) {
    std::size_t batches = 0;
    BatchKey last;
    for (const std::size_t index : order) {
        if (!parts[index].drawsAnything) continue;
        if (!last.joins(parts[index].first)) ++batches;
        last = parts[index].last;
    }
    return batches;
}

/// Takes one batch after another, each with all the parts that nothing is left under.
class PartScheduler {
public:
    PartScheduler(std::span<const DrawnSpan> parts, const std::function<bool(std::size_t, std::size_t)>& couldMeet)
        : parts_(parts), over_(parts.size()), under_(parts.size()), depths_(parts.size()) {
        for (std::size_t lower = parts.size(); lower-- > 0;) {
            for (std::size_t upper = lower + 1; upper < parts.size(); ++upper) {
                if (!couldMeet(lower, upper)) continue;
                over_[lower].push_back(upper);
                ++under_[upper];
                const bool isFree = !parts[upper].drawsAnything || parts[lower].last.joins(parts[upper].first);
                depths_[lower] = std::max(depths_[lower], depths_[upper] + (isFree ? 0 : 1));
            }
        }
        left_.resize(parts.size());
        std::iota(left_.begin(), left_.end(), 0);
    }

    std::vector<std::size_t> run() && {
        for (takeAllThatJoin({}); !left_.empty();) {
            const std::size_t first = chooseNext();
            take(first);
            std::erase(left_, first);
            takeAllThatJoin(parts_[first].last);
        }
        return std::move(order_);
    }

private:
    void take(std::size_t index) {
        order_.push_back(index);
        for (const std::size_t upper : over_[index]) --under_[upper];
    }

    /// A part can only be over earlier ones, so one pass finds them all.
    void takeAllThatJoin(BatchKey key) {
        std::vector<std::size_t> rest;
        for (const std::size_t index : left_) {
            const DrawnSpan& part = parts_[index];
            const bool joins = !part.drawsAnything || (key.joins(part.first) && key.joins(part.last));
            if (joins && under_[index] == 0) {
                take(index);
            } else {
                rest.push_back(index);
            }
        }
        left_ = std::move(rest);
    }

    /// A batch that can be finished now costs nothing later. Failing that, the part with most batches over it goes
    /// first.
    std::size_t chooseNext() const {
        std::vector<BatchKey> blocked;
        const auto isBlocked = [&](std::size_t index) {
            return std::ranges::any_of(blocked, [&](const BatchKey& key) { return key.joins(parts_[index].first); });
        };
        for (const std::size_t index : left_) {
            if (under_[index] > 0 && parts_[index].first.material != nullptr && !isBlocked(index))
                blocked.push_back(parts_[index].first);
        }
        return std::ranges::max(left_, {}, [&](std::size_t index) {
            const bool isReady = under_[index] == 0;
            // Images that follow each other can later share an atlas.
            const Material* material = parts_[index].first.material;
            const bool isImage = material != nullptr && material->texture != nullptr &&
                                 material->texture->origin == Texture::Origin::Image;
            return std::tuple(isReady, isReady && !isBlocked(index), depths_[index], isImage);
        });
    }

    std::span<const DrawnSpan> parts_;
    /// These are, for each part, those that must follow it, and the number of those that it still waits for.
    std::vector<std::vector<std::size_t>> over_;
    std::vector<std::size_t> under_;
    /// This is the number of batches in the longest chain over each part.
    std::vector<std::size_t> depths_;
    std::vector<std::size_t> left_;
    std::vector<std::size_t> order_;
};

}  // namespace

PartOrder PartOrder::unchanged(std::size_t count) {
    PartOrder order{std::vector<std::size_t>(count)};
    std::iota(order.indices.begin(), order.indices.end(), 0);
    return order;
}

PartOrder orderParts(std::span<const DrawnSpan> parts, const std::function<bool(std::size_t, std::size_t)>& couldMeet) {
    PartOrder given = PartOrder::unchanged(parts.size());
    std::vector<std::size_t> scheduled = PartScheduler(parts, couldMeet).run();
    const std::size_t before = countBatches(parts, given.indices);
    const std::size_t after = countBatches(parts, scheduled);
    return after < before ? PartOrder{std::move(scheduled), before - after} : given;
}

}  // namespace quadshot

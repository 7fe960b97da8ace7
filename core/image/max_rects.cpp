#include "core/image/max_rects.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <tuple>
#include <utility>

namespace quadshot {

/// Keeps all the largest free rooms of a bin, which overlap. Each room remembers the shape that suits it best, so a
/// step searches only for the rooms that are new or whose shape is gone.
class MaxRects::Bin {
public:
    Bin(MaxRects& all, glm::dvec2 size, Heuristic heuristic)
        : all_(all), queues_(all.queues_), size_(size), heuristic_(heuristic) {
        using enum Heuristic;
        if (heuristic == ShortSide || heuristic == LongSide) byWidth_ = all.byWidth_;
        if (heuristic == ShortSide || heuristic == BottomLeft) byHeight_ = all.byHeight_;
        if (heuristic == Area || heuristic == LeftoverArea) byArea_ = all.byArea_;
    }

    std::vector<Placed> fill() && {
        std::vector<Placed> placed;
        placed.reserve(queues_.size());
        addIfUseful({.x0 = 0, .y0 = 0, .x1 = size_.x, .y1 = size_.y});
        while (const Room* room = bestRoom()) {
            const Shape shape = room->shape;
            const int x = static_cast<int>(room->x0);
            const int y = static_cast<int>(room->y0);
            placed.push_back({room->score.index, {x, y, x + shape.width, y + shape.height}, shape.isTurned});
            if (Queue& queue = queues_[shape.queue]; ++queue.next == queue.end) forget(shape);
            take(placed.back().box);
        }
        return placed;
    }

private:
    /// The lower is the better.
    struct Score {
        double first = std::numeric_limits<double>::infinity();
        double second = 0;
        std::size_t index = 0;

        bool beats(const Score& other) const {
            if (first != other.first) return first < other.first;
            return second != other.second ? second < other.second : index < other.index;
        }
    };

    struct Room {
        double x0, y0, x1, y1;
        Shape shape{};
        Score score{};

        bool hasShape() const { return shape.width > 0; }
        double width() const { return x1 - x0; }
        double height() const { return y1 - y0; }
        bool contains(const Room& other) const {
            // This takes one branch, where four comparisons would each be hard to predict.
            return std::max(std::max(x0 - other.x0, y0 - other.y0), std::max(other.x1 - x1, other.y1 - y1)) <= 0;
        }
        bool overlaps(const PixelBox& box) const {
            return std::max(std::max(box.x0 - x1, x0 - box.x1), std::max(box.y0 - y1, y0 - box.y1)) < 0;
        }
    };

    /// Takes both ways of a size out of the lists, so that no search passes over them again.
    void forget(const Shape& gone) {
        const auto erase = [&](std::vector<Shape>& shapes, auto keyOf) {
            for (const Shape& way : {gone, Shape{gone.height, gone.width, gone.queue, true}}) {
                auto at = std::ranges::lower_bound(shapes, keyOf(way), {}, keyOf);
                while (at != shapes.end() && keyOf(*at) == keyOf(way) && at->queue != gone.queue) ++at;
                if (at != shapes.end() && at->queue == gone.queue) shapes.erase(at);
            }
        };
        erase(byWidth_, [](const Shape& shape) { return shape.width; });
        erase(byHeight_, [](const Shape& shape) { return shape.height; });
        erase(byArea_, [](const Shape& shape) { return std::int64_t{shape.width} * shape.height; });
    }

    static double spareArea(const Room& room, const Shape& shape) {
        return room.width() * room.height() - static_cast<double>(shape.width) * shape.height;
    }

    Score scoreOf(const Room& room, const Shape& shape, std::size_t index) const {
        const double shorter = std::min(room.width() - shape.width, room.height() - shape.height);
        const double longer = std::max(room.width() - shape.width, room.height() - shape.height);
        switch (heuristic_) {
            case Heuristic::ShortSide: return {shorter, longer, index};
            case Heuristic::LongSide: return {longer, shorter, index};
            case Heuristic::Area: return {spareArea(room, shape), shorter, index};
            case Heuristic::BottomLeft: return {room.y0 + shape.height, room.x0, index};
            case Heuristic::LeftoverArea: break;
        }
        // The editor's packer never takes a room that would have nothing left over.
        if (longer == 0) return {};
        return {size_.x * size_.y - spareArea(room, shape), std::min(size_.x, size_.y) - shorter, index};
    }

    void consider(Room& room, const Shape& shape) const {
        const Queue& queue = queues_[shape.queue];
        if (shape.width > room.width() || shape.height > room.height()) return;
        const Score score = scoreOf(room, shape, all_.indices_[queue.next]);
        if (!score.beats(room.score) && (room.score.beats(score) || shape.isTurned || !room.hasShape())) return;
        room.shape = shape;
        room.score = score;
    }

    /// `bound` rises along the range, and no later shape that matters has a first score below it.
    template <typename Iterator, typename Bound>
    void search(Room& room, Iterator at, Iterator end, Bound bound) {
        for (; at != end && bound(*at) <= room.score.first; ++at, ++all_.steps_) consider(room, *at);
    }

    /// Searches down from the largest shape that leaves no less than nothing to `spare`.
    template <typename Spare>
    void searchDown(Room& room, const std::vector<Shape>& shapes, Spare spare) {
        const auto end = std::ranges::partition_point(shapes, [&](const Shape& shape) { return spare(shape) >= 0; });
        search(room, std::make_reverse_iterator(end), shapes.rend(), spare);
    }

    bool isTooSmall(const Room& room) const {
        return all_.byWidth_.empty() || room.width() < all_.byWidth_[0].width ||
               room.height() < all_.byHeight_[0].height;
    }

    void chooseShape(Room& room) {
        room.shape = {};
        room.score = {};
        if (isTooSmall(room)) return;
        const auto spareWidth = [&](const Shape& shape) { return room.width() - shape.width; };
        const auto spareHeight = [&](const Shape& shape) { return room.height() - shape.height; };
        const auto spare = [&](const Shape& shape) { return spareArea(room, shape); };
        const auto searchUp = [&](const std::vector<Shape>& shapes, auto left, auto bound) {
            const auto fits = [&](const Shape& shape) { return left(shape) >= 0; };
            search(room, shapes.begin(), std::ranges::partition_point(shapes, fits), bound);
        };
        switch (heuristic_) {
            case Heuristic::ShortSide:
                searchDown(room, byHeight_, spareHeight);
                searchDown(room, byWidth_, spareWidth);
                break;
            case Heuristic::LongSide: searchDown(room, byWidth_, spareWidth); break;
            case Heuristic::Area: searchDown(room, byArea_, spare); break;
            case Heuristic::BottomLeft:
                searchUp(byHeight_, spareHeight, [&](const Shape& shape) { return room.y0 + shape.height; });
                break;
            case Heuristic::LeftoverArea:
                searchUp(byArea_, spare, [&](const Shape& shape) { return size_.x * size_.y - spare(shape); });
                break;
        }
    }

    /// A room that suits no shape now never will.
    void addIfUseful(Room room) {
        chooseShape(room);
        if (room.hasShape()) rooms_.push_back(room);
    }

    /// A score can only get worse when its rectangle is gone, so it is brought up to date only if it would win.
    const Room* bestRoom() {
        while (!rooms_.empty()) {
            all_.steps_ += rooms_.size();
            const auto best =
                std::ranges::min_element(rooms_, [](const Room& a, const Room& b) { return a.score.beats(b.score); });
            const Queue& queue = queues_[best->shape.queue];
            if (queue.next != queue.end && all_.indices_[queue.next] == best->score.index) return &*best;
            chooseShape(*best);
            if (!best->hasShape()) rooms_.erase(best);
        }
        return nullptr;
    }

    void take(const PixelBox& box) {
        std::vector<Room>& parts = parts_;
        parts.clear();
        const glm::dvec4 taken(box.x0, box.y0, box.x1, box.y1);
        const auto keep = [&](const Room& part) {
            if (!isTooSmall(part)) parts.push_back(part);
        };
        std::erase_if(rooms_, [&](const Room& room) {
            if (!room.overlaps(box)) return false;
            keep({room.x0, room.y0, room.x1, taken.y});
            keep({room.x0, taken.w, room.x1, room.y1});
            keep({room.x0, room.y0, taken.x, room.y1});
            keep({taken.z, room.y0, room.x1, room.y1});
            return true;
        });
        all_.steps_ += parts.size() * (parts.size() + rooms_.size());
        // Of two equal parts the later stays, which decides ties as the editor does.
        for (auto part = parts.begin(); part != parts.end(); ++part) {
            const auto holdsIt = [&](const Room& other) { return other.contains(*part); };
            if (std::none_of(part + 1, parts.end(), holdsIt) && std::ranges::none_of(rooms_, holdsIt))
                addIfUseful(*part);
        }
    }

    MaxRects& all_;
    std::vector<Queue> queues_;
    glm::dvec2 size_;
    Heuristic heuristic_;
    /// These have the shapes that are left. One that the heuristic does not search is empty.
    std::vector<Shape> byWidth_;
    std::vector<Shape> byHeight_;
    std::vector<Shape> byArea_;
    std::vector<Room> rooms_;
    /// Only take() uses it. It is kept for its memory.
    std::vector<Room> parts_;
};

MaxRects::MaxRects(std::span<const Size> sizes, bool turns) : queueOf_(sizes.size()) {
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        if (sizes[i].width > 0 && sizes[i].height > 0) indices_.push_back(i);
    }
    std::ranges::sort(indices_, {}, [&](std::size_t i) { return std::tuple(sizes[i].width, sizes[i].height, i); });
    for (std::uint32_t at = 0; at < indices_.size(); ++at) {
        const Size size = sizes[indices_[at]];
        if (at == 0 || size != sizes[indices_[at - 1]]) {
            const auto queue = static_cast<std::uint32_t>(queues_.size());
            byWidth_.push_back({size.width, size.height, queue, false});
            if (turns && size.width != size.height) byWidth_.push_back({size.height, size.width, queue, true});
            queues_.push_back({at, at});
        }
        ++queues_.back().end;
        queueOf_[indices_[at]] = static_cast<std::uint32_t>(queues_.size() - 1);
    }
    byHeight_ = byArea_ = byWidth_;
    std::ranges::stable_sort(byWidth_, {}, &Shape::width);
    std::ranges::stable_sort(byHeight_, {}, &Shape::height);
    std::ranges::stable_sort(byArea_, {}, [](const Shape& shape) { return std::int64_t{shape.width} * shape.height; });
}

std::vector<MaxRects::Placed> MaxRects::fill(glm::dvec2 bin, Heuristic heuristic) {
    steps_ += queues_.size();
    return Bin(*this, bin, heuristic).fill();
}

void MaxRects::remove(std::span<const Placed> placed) {
    for (const Placed& each : placed) ++queues_[queueOf_[each.index]].next;
    const auto isGone = [&](const Shape& shape) { return queues_[shape.queue].next == queues_[shape.queue].end; };
    for (std::vector<Shape>* shapes : {&byWidth_, &byHeight_, &byArea_}) std::erase_if(*shapes, isGone);
}

}  // namespace quadshot

#include "core/ui/text_checks.h"

#include <unordered_set>

#include <fmt/core.h>
#include <glm/common.hpp>

#include "core/base/text.h"

namespace quadshot::ui {
namespace {

/// In pixels, so that rounding is no finding.
constexpr float slack = 1;

Rect intersection(const Rect& one, const Rect& other) {
    const Vec2 min = glm::max(one.origin(), other.origin());
    const Vec2 size = glm::min(one.origin() + one.size(), other.origin() + other.size()) - min;
    return {min.x, min.y, size.x, size.y};
}

bool overlap(const Rect& one, const Rect& other) {
    const Rect both = intersection(one, other);
    return both.width > slack && both.height > slack;
}

void placeSubtree(const Document& document, const FitOf& fitOf, NodeId id, const Affine& parentWorld,
                  std::optional<Rect> window, std::vector<PlacedText>& placed) {
    const Node& node = document[id];
    if (!node.active || node.opacity() == 0) return;
    const Affine world = compose(parentWorld, node.localMatrix());
    const auto* label = std::get_if<Label>(node.renderer());
    if (const std::optional<TextFit> fit = fitOf(id); label != nullptr && fit && fit->lines > 0) {
        const Vec2 extent = glm::min(fit->extent, node.size);
        const Vec2 share(alignShare(label->align), 1 - alignShare(label->verticalAlign));
        const Rect box = boundsOf(world, node.corner() + (node.size - extent) * share, extent);
        placed.push_back({id, node.isSpawned ? node.parent : id, *fit, box,
                          window && overlap(box, *window) ? box.width - intersection(box, *window).width : 0});
    }
    const auto* mask = std::get_if<Mask>(node.renderer());
    // A prefab's frame is ours, and grows with it.
    if ((mask != nullptr && !mask->inverted) || (id == Document::top && !document.isPrefab)) {
        const Rect own = boundsOf(world, node.corner(), node.size);
        window = intersection(own, window.value_or(own));
    }
    for (const NodeId child : node.children) placeSubtree(document, fitOf, child, world, window, placed);
}

class TextChecker {
public:
    TextChecker(const Document& document, std::span<const NodeId> translated, std::span<const PlacedText> before,
                Diagnostics& diagnostics)
        : document_(document), translated_(translated.begin(), translated.end()), diagnostics_(diagnostics) {
        for (const PlacedText& text : before) before_.emplace(text.owner, &text);
    }

    void checkFit(const PlacedText& text) const {
        const NodeId owner = text.owner;
        if (!translated_.contains(owner)) return;
        const auto& label = std::get<Label>(*document_[text.node].renderer());
        const TextFit& fit = text.fit;
        const auto [first, end] = before_.equal_range(owner);
        const bool overhungBefore =
            std::any_of(first, end, [](const auto& old) { return old.second->overhang > slack; });
        const bool isClamped =
            label.overflow == CreatorLabelProps::Overflow::Clamp &&
            (fit.extent.x > fit.size.x + slack || (fit.lines > 1 && fit.extent.y > fit.size.y + slack));
        if (isClamped) {
            warn(Warning::TextCutOff, text,
                 fmt::format("is cut off: it needs {:.0f} x {:.0f}, and its box is {:.0f} x {:.0f}", fit.extent.x,
                             fit.extent.y, fit.size.x, fit.size.y));
        } else if (text.overhang > slack && !overhungBefore) {
            warn(Warning::TextCutOff, text,
                 fmt::format("is cut off: {:.0f} pixels of it are outside the screen or a Mask", text.overhang));
        }
        constexpr float smallestShare = 0.6F;
        if (const float share = fit.fontSize / std::max(label.fontSize, 1.F); share < smallestShare)
            warn(Warning::TextShrunk, text,
                 fmt::format("is shrunk to {}% of its font size", truncateToInt(share * 100)));
    }

    /// A sweep from the bottom up, as a list has many labels, and few of them at one height.
    void checkOverlaps(std::vector<PlacedText> texts) const {
        std::ranges::stable_sort(texts, {}, [](const PlacedText& text) { return text.box.y; });
        for (auto one = texts.begin(); one != texts.end() && diagnostics_.wants(Warning::TextOverlap); ++one) {
            for (auto other = one + 1; other != texts.end() && other->box.y < one->box.y + one->box.height; ++other) {
                if (overlap(one->box, other->box)) checkPair(*one, *other);
            }
        }
    }

private:
    /// They have a parent or a grandparent in common. Labels further apart are often on layers that hide each other.
    bool areNeighbours(NodeId one, NodeId other) const {
        const auto above = [&](NodeId id) { return id == Document::top ? id : document_[id].parent; };
        const std::array near{one, above(one), above(above(one))};
        return std::ranges::any_of(std::array{other, above(other), above(above(other))},
                                   [&](NodeId id) { return std::ranges::count(near, id) > 0; });
    }

    void checkPair(const PlacedText& one, const PlacedText& other) const {
        const NodeId first = one.owner;
        const NodeId second = other.owner;
        if (first == second || !areNeighbours(first, second)) return;
        for (auto [a, end] = before_.equal_range(first); a != end; ++a) {
            const auto [from, to] = before_.equal_range(second);
            const Rect& box = a->second->box;
            if (std::any_of(from, to, [&](const auto& b) { return overlap(box, b.second->box); })) return;
        }
        const bool blamesFirst = growthOf(one) >= growthOf(other);
        if (diagnostics_.wants(Warning::TextOverlap))
            warn(Warning::TextOverlap, blamesFirst ? one : other,
                 "now lies over " + document_.pathOf(blamesFirst ? second : first));
    }

    float growthOf(const PlacedText& text) const {
        const auto old = before_.find(text.owner);
        return text.box.width * text.box.height -
               (old != before_.end() ? old->second->box.width * old->second->box.height : 0);
    }

    void warn(Warning kind, const PlacedText& text, const std::string& what) const {
        const auto& label = std::get<Label>(*document_[text.node].renderer());
        document_.report(text.owner, {kind, "the text " + inQuotes(label.text) + " " + what, label.origin.of("text")},
                         diagnostics_);
    }

    const Document& document_;
    std::unordered_set<NodeId> translated_;
    std::unordered_multimap<NodeId, const PlacedText*> before_;
    Diagnostics& diagnostics_;
};

}  // namespace

std::vector<PlacedText> placeTexts(const Document& document, const FitOf& fitOf) {
    std::vector<PlacedText> placed;
    placeSubtree(document, fitOf, Document::top, Affine(1), std::nullopt, placed);
    return placed;
}

void checkTranslatedTexts(const Document& document, std::span<const NodeId> translated,
                          std::span<const PlacedText> before, std::span<const PlacedText> after,
                          Diagnostics& diagnostics) {
    const TextChecker checker(document, translated, before, diagnostics);
    for (const PlacedText& text : after) checker.checkFit(text);
    checker.checkOverlaps({after.begin(), after.end()});
}

}  // namespace quadshot::ui

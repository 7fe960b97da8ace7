#include "core/base/edited_text.h"

#include <algorithm>
#include <utility>

namespace quadshot {

std::optional<EditedText> EditedText::with(std::vector<Splice> splices) const {
    std::ranges::stable_sort(splices, {}, [](const Splice& splice) { return std::pair(splice.offset, splice.length); });
    splices.push_back({.offset = after_.size()});

    EditedText edited(before_);
    edited.after_.clear();
    edited.kept_.clear();
    auto firstAhead = kept_.begin();
    std::size_t from = 0;
    for (const Splice& splice : splices) {
        if (splice.offset < from || splice.offset > after_.size()) return std::nullopt;
        while (firstAhead != kept_.end() && firstAhead->after + firstAhead->length <= from) ++firstAhead;
        for (auto range = firstAhead; range != kept_.end() && range->after < splice.offset; ++range) {
            const std::size_t start = std::max(range->after, from);
            const std::size_t end = std::min(range->after + range->length, splice.offset);
            if (start == end) continue;
            edited.kept_.push_back({.before = range->before + (start - range->after),
                                    .after = edited.after_.size() + (start - from),
                                    .length = end - start});
        }
        edited.after_.append(after_, from, splice.offset - from).append(splice.text);
        from = splice.offset + splice.length;
    }
    return edited;
}

}  // namespace quadshot

#include "core/shader/interpreter/variables.h"

#include <algorithm>
#include <utility>

namespace quadshot::interpreter {

std::uint32_t Variables::declare(Id id, Id type, Values& slots) {
    const auto first = static_cast<std::uint32_t>(slots.size());
    slots.resize(first + module_.type(type).size, zero);
    graph_.spend(1 + module_.type(type).size / 16);
    pointers_[id] = {type, false, {first}};
    return first;
}

void Variables::declareReadOnly(Id id, Id type, const Values& values) {
    pointers_[id] = {type, true, {static_cast<std::uint32_t>(readOnly_.size())}};
    readOnly_.insert(readOnly_.end(), values.begin(), values.end());
}

void Variables::indexAtRunTime(Pointer& pointer, Value index) {
    const Type& whole = module_.type(pointer.type);
    std::vector<std::uint32_t> places;
    for (const std::uint32_t place : pointer.places) {
        for (std::uint32_t i = 0; i < whole.count; ++i) places.push_back(place + i * module_.type(whole.element).size);
    }
    if (pointer.choice != zero) {
        const Value skipped = graph_.apply(Op::IntMultiply, pointer.choice, graph_.constant(whole.count));
        index = graph_.apply(Op::IntAdd, skipped, index);
    }
    pointer = {whole.element, pointer.isReadOnly, std::move(places), index};
}

void Variables::access(Id id, Id pointer, const Values& indices) {
    Pointer part = pointers_.at(pointer);
    for (const Value index : indices) {
        if (const std::optional<Word> known = graph_.constantOf(index)) {
            std::uint32_t offset = 0;
            part.type = module_.partOf(part.type, *known, offset);
            for (std::uint32_t& place : part.places) place += offset;
        } else {
            indexAtRunTime(part, index);
        }
    }
    pointers_[id] = std::move(part);
}

Values Variables::load(Id pointer, const Values& slots) {
    const Pointer& from = pointers_.at(pointer);
    const Values& source = from.isReadOnly ? readOnly_ : slots;
    Values loaded(module_.type(from.type).size);
    graph_.spend(loaded.size() / 4);
    Values candidates(from.places.size());
    for (std::size_t part = 0; part < loaded.size(); ++part) {
        std::ranges::transform(from.places, candidates.begin(),
                               [&](std::size_t place) { return source[place + part]; });
        loaded[part] = graph_.pick(from.choice, candidates);
    }
    return loaded;
}

void Variables::store(Id pointer, const Values& values, Values& slots) {
    const Pointer& to = pointers_.at(pointer);
    graph_.spend(to.places.size() * values.size() / 4);
    for (std::uint32_t i = 0; i < to.places.size(); ++i) {
        const Value isChosen = graph_.apply(Op::IntEqual, to.choice, graph_.constant(i));
        for (std::size_t part = 0; part < values.size(); ++part) {
            Value& slot = slots[to.places[i] + part];
            slot = graph_.apply(Op::Select, isChosen, values[part], slot);
        }
    }
}

void Variables::mark(Id variable, std::vector<bool>& marks) const {
    const auto found = pointers_.find(variable);
    if (found == pointers_.end() || found->second.isReadOnly) return;
    const Pointer& whole = found->second;
    std::fill_n(marks.begin() + static_cast<std::ptrdiff_t>(whole.places[0]), module_.type(whole.type).size, true);
}

}  // namespace quadshot::interpreter
